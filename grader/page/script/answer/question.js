// One question: its words, its input and its mark.
import {element, fill} from '../dom.js';
import {counted, prose} from '../prose.js';
import {answerField, ruleForOption} from './fields.js';
/** @import {FieldOptions} from './fields.js' */

/** @param {string[]} rules */
export function ruleList(rules) {
  const items = rules.map((rule) => element('li', {}, ...prose(rule)));
  return items.length > 0 && element('ul', {class: 'rules'}, ...items);
}

/**
 * @param {number} number
 * @param {FieldOptions} options
 */
export function questionCard(number, options) {
  const {question, onChange} = options;
  const markSlot = element('div', {});
  const field = answerField({
    ...options,
    onChange(answer) {
      markSlot.firstElementChild?.classList.add('is-outdated');
      onChange(answer);
    },
  });
  const spelt = question.options.map((option) => ruleForOption(question, option));
  const rules = question.rules.filter((rule) => !spelt.includes(rule));
  const isPicked = (question.items.length > 0 ? question.items : [question]).every(
    ({options}) => options.length > 0,
  );
  const form = question.takesSeveral
    ? 'Tick every right option. A wrong one costs marks.'
    : !isPicked && question.input !== 'code' && question.form && `Write ${question.form}.`;
  const root = element(
    'section',
    {class: 'panel question', id: `question-${question.id}`, 'aria-label': `Question ${number}`},
    element('h2', {}, `Question ${number}`, element('span', {}, counted(question.points, 'point'))),
    element('div', {class: 'prompt'}, ...prose(question.prompt)),
    ruleList(rules),
    field.root,
    form && element('p', {class: 'form'}, form),
    markSlot,
  );
  return {
    root,
    numberFrom: field.numberFrom,
    showFeedback: (/** @type {Element} */ note) => fill(markSlot, note),
  };
}
