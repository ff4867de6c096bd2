// One question: its words, its input, how the answer will be read, and its mark.
import {element, fill, linkButton} from '../dom.js';
import {say} from '../message.js';
import {describePoints, prose} from '../prose.js';
import {answerField} from './fields.js';
/** @import {Answer} from './answer.js' */

const MOST_QUOTED_SPOTS = 3;

/** @param {string[]} rules */
export function ruleList(rules) {
  const items = rules.map((rule) => element('li', {}, ...prose(rule)));
  return items.length > 0 && element('ul', {class: 'rules'}, ...items);
}

/** @param {Question} question */
const isPicked = (question) =>
  (question.items.length > 0 ? question.items : [question]).every(({options}) => options.length);

/** @param {Question} question */
function describeForm(question) {
  if (question.takesSeveral) return say('Tick every right option. A wrong one costs marks.');
  const {form, input} = question;
  return !isPicked(question) && input !== 'code' && form && say('Write {form}.', {form});
}

export class QuestionCard {
  #field;
  #reading = element('div', {class: 'reading'});
  #markSlot = element('div', {});
  /** @type {{text: string, indexes: number[], note: Element} | null} What was last checked. */
  #marked = null;
  /** @type {number[]} */
  #unreadIndexes = [];
  /** @type {Preview['status'] | null} Null until the answer as it stands has been read. */
  readStatus = null;

  /**
   * @param {number} number
   * @param {Answer} answer
   * @param {ProgramSetup} setup
   */
  constructor(number, answer, setup) {
    const {question} = answer;
    this.number = number;
    this.answer = answer;
    this.#field = answerField(answer, setup);
    const spelt = answer.choices.map(({shown}) => shown);
    const form = describeForm(question);
    const title = say('Question {number}', {number});
    this.root = element(
      'section',
      {class: 'panel question', id: `question-${question.id}`, 'aria-label': title},
      element('h2', {}, title, element('span', {}, describePoints(question.points))),
      element('div', {class: 'prompt'}, ...prose(question.prompt)),
      ruleList(question.rules.filter((rule) => !spelt.includes(rule))),
      this.#field.root,
      form && element('p', {class: 'form'}, form),
      this.#reading,
      this.#markSlot,
    );
    answer.listen(() => {
      this.readStatus = null;
      this.#unreadIndexes = [];
      this.#highlight();
    });
  }

  /** @param {number} line Of the sheet, where the answer starts. */
  numberFrom(line) {
    this.#field.numberFrom(line);
  }

  /** At the first line that needs attention. */
  focus() {
    const {items} = this.answer.question;
    const empty = items.findIndex(({name}) => name === this.answer.emptyItems[0]);
    this.#field.focus(this.#unreadIndexes[0] ?? Math.max(0, empty));
  }

  /**
   * @param {Spot[]} spots
   * @param {number} firstLine
   * @param {string} text
   */
  #indexesOf(spots, firstLine, text) {
    const {items} = this.answer.question;
    const count = text.split('\n').length;
    const indexes = spots.map(({line, item}) => {
      const named = items.findIndex(({name}) => name === item);
      // A spot on the question's id means the whole answer, which is worth marking if it is short.
      return named >= 0 ? named : count === 1 ? 0 : line - firstLine;
    });
    return [...new Set(indexes)].filter((index) => index >= 0 && index < count);
  }

  #highlight() {
    const marked = this.#marked;
    const isCurrent = marked?.text === this.answer.text;
    marked?.note.classList.toggle('is-outdated', !isCurrent);
    this.#reading.hidden = isCurrent;
    this.#field.mark(isCurrent ? marked.indexes : this.#unreadIndexes);
  }

  /**
   * @param {Preview} preview Of the answer as it stands.
   * @param {number} firstLine
   */
  showPreview({status, notice, understood, spots}, firstLine) {
    const {question, isBegun, emptyItems, text} = this.answer;
    const unread = isBegun ? spots.filter((spot) => spot.status !== 'blank') : [];
    this.readStatus = status;
    this.#unreadIndexes = this.#indexesOf(unread, firstLine, text);
    const isTyped = isBegun && !isPicked(question);
    const warning = isTyped && status === 'blank' ? say('This will count as no answer.') : notice;
    fill(
      this.#reading,
      isTyped &&
        understood &&
        element(
          'div',
          {class: 'understood'},
          element('span', {}, say('Will be read as')),
          element('pre', {tabindex: 0}, understood.trimEnd()),
        ),
      isTyped && warning && element('div', {class: 'warning'}, ...prose(warning)),
      isBegun &&
        emptyItems.length > 0 &&
        element(
          'p',
          {class: 'warning'},
          say('Still empty: {items}', {items: emptyItems.join(', ')}),
        ),
    );
    this.#highlight();
  }

  /**
   * A hint may name a line, which could be taken for the program's. So each is quoted as the
   * answer's, and leads there.
   * @param {Spot[]} spots
   * @param {number} firstLine
   * @param {string} text As it was checked.
   * @param {(quotes: Element[]) => HTMLElement} makeNote
   */
  showMark(spots, firstLine, text, makeNote) {
    const indexes = this.#indexesOf(text.trim() ? spots : [], firstLine, text);
    const lines = text.split('\n');
    const isPlain = lines.length === 1 && spots.every(({status}) => status === 'wrong');
    const quoted =
      isPlain || isPicked(this.answer.question) ? [] : indexes.slice(0, MOST_QUOTED_SPOTS);
    const quotes = quoted.map((index) =>
      element(
        'div',
        {class: 'spot'},
        linkButton(say('Line {line} of your sheet', {line: firstLine + index}), () =>
          this.#field.focus(index),
        ),
        element('code', {}, lines[index].trim()),
      ),
    );
    const note = makeNote(quotes);
    this.#marked = {text, indexes, note};
    fill(this.#markSlot, note);
    this.#highlight();
    return note;
  }
}
