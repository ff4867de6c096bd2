// Marks a practice problem, and shows the marks again when the student comes back to it.
import {feedbackNote} from '../answer/feedback.js';
import {button, element, errorNote, linkButton} from '../dom.js';
import {say} from '../message.js';
import {prose} from '../prose.js';
import {fingerprint} from '../store/storage.js';
/** @import {OpenPart} from '../answer/part.js' */
/** @import {Worksheet} from '../answer/worksheet.js' */
/** @import {Engine} from '../engine.js' */

/**
 * @typedef {object} Attempt What was checked.
 * @property {string} handout Its fingerprint.
 * @property {string} text
 * @property {number[]} firstLines
 * @property {string[]} answers
 *
 * @typedef {Sighting & {number: number, answer: string}} Comparison
 *
 * @typedef {object} CheckerOptions
 * @property {Engine} engine
 * @property {OpenPart} part
 * @property {Worksheet} worksheet
 * @property {(result: Result) => void} onResult
 * @property {(comparison: Comparison) => void} explore
 * @property {(diagnosis: string) => Promise<(() => void) | null>} findTest
 */

/**
 * @param {CheckerOptions} options
 * @param {Mark} mark
 * @param {{number: number, answer: string}} about
 */
function linksFor({explore, findTest}, {sighting, diagnoses}, about) {
  const links = element(
    'div',
    {class: 'row links'},
    sighting && linkButton(say('See it in the run →'), () => explore({...sighting, ...about})),
  );
  if (diagnoses.length > 0) {
    findTest(diagnoses[0]).then(
      (open) => open && links.append(linkButton(say('Try a problem that tests this idea →'), open)),
    );
  }
  return links;
}

/** @param {CheckerOptions} options */
export function checker(options) {
  const {engine, part, worksheet, onResult} = options;
  const kept = part.shelf.at('checked');
  const handout = fingerprint(part.handout);

  /**
   * @param {Attempt} attempt
   * @returns {Promise<HTMLElement[]>}
   */
  async function show({text, firstLines, answers}) {
    worksheet.tell(say('Checking…'));
    try {
      /** @type {Result} */
      const result = await engine.ask('check', {...part.subject, text});
      onResult(result);
      const total = say('{score} of {points} points', {
        score: result.score,
        points: part.handout.points,
      });
      const isCurrent = worksheet.sheet.sections[0].text === text;
      if (isCurrent)
        worksheet.tell(element('strong', {class: 'score'}, total), ...result.notes.flatMap(prose));
      else worksheet.tell();
      return result.questions.map((mark, i) => {
        const card = worksheet.cards[0][i];
        const links = linksFor(options, mark, {number: card.number, answer: answers[i]});
        return card.showMark(mark.spots, firstLines[i], answers[i], (quotes) =>
          feedbackNote(card.answer.question, mark, quotes, links),
        );
      });
    } catch (error) {
      worksheet.tell(errorNote(error));
      return [];
    }
  }

  async function check() {
    const answers = part.answers.map(({text}) => text);
    const attempt = {handout, ...worksheet.sheet.sections[0], answers};
    kept.write(attempt);
    const first = (await show(attempt)).find((note) => !note.matches('.correct, .blank'));
    first?.focus({preventScroll: true});
    first?.scrollIntoView({block: 'nearest'});
  }

  if (kept.read()?.handout === handout) show(kept.read());
  return button(say('Check'), check, {class: 'primary'});
}
