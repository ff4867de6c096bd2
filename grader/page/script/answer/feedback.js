// One question's mark, as the grader gave it.
import {button, element} from '../dom.js';
import {prose} from '../prose.js';

/** @type {Record<Mark['status'], [string, string]>} A sign and words, so colour is never needed. */
const VERDICTS = {
  correct: ['✓', 'Correct'],
  partial: ['◐', 'Partly right'],
  wrong: ['✗', 'Wrong'],
  blank: ['–', 'No answer'],
  unreadable: ['?', 'Unreadable'],
  error: ['!', 'Not marked, through no fault of yours'],
};

/**
 * @param {string} title
 * @param {string | null} text
 */
function foldedBlock(title, text) {
  return (
    text &&
    element(
      'details',
      {},
      element('summary', {}, title),
      element('pre', {tabindex: 0}, text.trimEnd()),
    )
  );
}

/**
 * @param {Question} question
 * @param {Mark} mark
 * @param {(() => void) | null} explore
 */
export function feedbackNote(question, mark, explore) {
  const [sign, words] = VERDICTS[mark.status];
  const isAstray = mark.status === 'wrong' || mark.status === 'partial';
  const ideas = mark.diagnoses.map((id) => element('li', {}, id.replaceAll('-', ' ')));
  return element(
    'div',
    {class: `feedback ${mark.status}`, tabindex: -1},
    element(
      'p',
      {class: 'verdict'},
      element('span', {class: 'sign', 'aria-hidden': 'true'}, sign),
      element('strong', {}, words),
      element('span', {class: 'earned'}, `${mark.score} of ${question.points}`),
      element('span', {class: 'outdated'}, 'changed since'),
    ),
    ...[mark.notice, mark.hint, mark.explanation].flatMap(prose),
    ideas.length > 0 &&
      element('ul', {class: 'ideas', 'aria-label': 'Mistaken ideas that fit'}, ...ideas),
    mark.status !== 'correct' && foldedBlock('What the grader saw', mark.understood),
    foldedBlock('The right answer', mark.expected),
    foldedBlock('The stack at that point', mark.drawing),
    isAstray && explore && button('See it in the run →', explore, {class: 'link'}),
  );
}
