// All that is being answered on one sheet, and the bar that says how far it is and saves it.
import {button, element, fill, linkButton} from '../dom.js';
import {say, sayCount} from '../message.js';
import {describePoints} from '../prose.js';
import {partView} from './part.js';
import {QuestionCard} from './question.js';
import {writeSheet} from './sheet.js';
/** @import {Engine} from '../engine.js' */
/** @import {OpenPart} from './part.js' */
/** @import {sheetSaver} from './saving.js' */

const PREVIEW_DELAY_MILLISECONDS = 250;

/**
 * @typedef {object} WorksheetOptions
 * @property {Engine} engine
 * @property {OpenPart[]} parts Those that are shown.
 * @property {(string | null)[]} [partIds] For their headings, in an assignment.
 * @property {string | null} student For the sheet.
 * @property {ReturnType<typeof sheetSaver>} saver
 * @property {AbortSignal} signal
 */

export class Worksheet {
  #options;
  #timer = 0;
  /** @type {Set<number>} The parts that have changed since they were read. */
  #unread = new Set();
  #tally = element('span', {});
  #message = element('div', {class: 'message'});
  #attention = element('div', {class: 'attention'});
  #actions;

  /** @param {WorksheetOptions} options */
  constructor(options) {
    const {parts, partIds = [], saver, signal} = (this.#options = options);
    let number = 0;
    this.cards = parts.map(({handout, answers}) =>
      answers.map((answer) => new QuestionCard(++number, answer, handout.setup)),
    );
    const views = parts.map(({handout}, i) => {
      const names = {
        id: partIds[i] ?? '',
        title: handout.title,
        points: describePoints(handout.points),
      };
      return partView(
        handout,
        this.cards[i],
        names.id && say('Part {id}: {title} ({points})', names),
      );
    });
    const status = element('div', {class: 'status', role: 'status'}, this.#tally, this.#message);
    this.#actions = element('div', {class: 'actions'}, status);
    const end = element('div', {class: 'ending'}, this.#attention, saver.root);
    this.root = element('div', {class: 'worksheet'}, ...views, end, this.#actions);
    parts.forEach(({answers}, i) => {
      for (const answer of answers) answer.listen(() => this.#change(i));
      this.#unread.add(i);
    });
    addEventListener('beforeunload', (event) => this.#warnOfLoss(event), {signal});
    signal.addEventListener('abort', () => clearTimeout(this.#timer));
    this.#update();
    this.#readParts();
  }

  /** @param {...(Element | false | null)} buttons */
  addButtons(...buttons) {
    this.#actions.append(...buttons.flatMap((made) => made || []));
  }

  /** @param {boolean} isPrimary */
  saveButton(isPrimary) {
    return button(say('Save sheet'), () => this.#save(), {class: isPrimary ? 'primary' : null});
  }

  get sheet() {
    return writeSheet(this.#options.parts, this.#options.student);
  }

  /** @param {...(Node | string)} message It stays until an answer changes. */
  tell(...message) {
    fill(this.#message, ...message);
  }

  #isLasting() {
    return this.#options.parts.every(({shelf}) => shelf.at('answers').isLasting());
  }

  /** @param {BeforeUnloadEvent} event */
  #warnOfLoss(event) {
    if (!this.#isLasting() && !this.#options.saver.isSaved()) event.preventDefault();
  }

  /** @param {number} index */
  #change(index) {
    // Later parts' lines have moved, and their notices name lines.
    for (let i = index; i < this.cards.length; i++) this.#unread.add(i);
    this.#update();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#readParts(), PREVIEW_DELAY_MILLISECONDS);
  }

  #update() {
    this.sheet.sections.forEach(({firstLines}, i) =>
      this.cards[i].forEach((card, j) => card.numberFrom(firstLines[j])),
    );
    const {saver} = this.#options;
    if (!this.#isLasting())
      this.tell(say('This browser will not keep your work. Save it before you leave.'));
    else if (saver.wasSaved() && !saver.isSaved())
      this.tell(say('You have changed an answer since you saved.'));
    else this.tell();
    this.#count();
  }

  /** @param {QuestionCard} card */
  #describeLack({answer, readStatus, number}) {
    if (!answer.isBegun || readStatus === 'blank')
      return say('Question {number} has no answer.', {number});
    if (readStatus === 'unreadable')
      return say('Question {number} will not be understood as it stands.', {number});
    if (readStatus === 'hedged')
      return say('Question {number} has more than one answer.', {number});
    const items = answer.emptyItems.join(', ');
    return items && say('Question {number} has nothing for {items}.', {number, items});
  }

  #count() {
    const cards = this.cards.flat();
    const lacking = cards.filter((card) => this.#describeLack(card));
    this.#tally.textContent = say('{done} of {all} answered', {
      done: cards.length - lacking.length,
      all: cards.length,
    });
    const items = lacking.map((card) =>
      element(
        'li',
        {},
        linkButton(this.#describeLack(card), () => card.focus()),
      ),
    );
    fill(
      this.#attention,
      items.length > 0 &&
        cards.some(({answer}) => answer.isBegun) &&
        element(
          'div',
          {class: 'panel'},
          element('h2', {}, say('Still to do')),
          element('ul', {}, ...items),
        ),
    );
    return lacking;
  }

  async #readParts() {
    const {engine, parts, signal} = this.#options;
    for (const index of [...this.#unread]) {
      if (signal.aborted || !this.#unread.delete(index)) continue;
      const {text, firstLines} = this.sheet.sections[index];
      /** @type {Preview[]} */
      const previews = await engine.ask('preview', {...parts[index].subject, text}).catch(() => []);
      if (this.sheet.sections[index].text !== text) continue;
      previews.forEach((preview, i) => this.cards[index][i].showPreview(preview, firstLines[i]));
    }
    this.#count();
  }

  /** The download comes first, while the click still counts as the user's. */
  async #save() {
    const outcome = this.#options.saver.save();
    this.tell(outcome);
    await this.#readParts();
    const lacking = this.#count();
    if (lacking.length === 0 || !this.#options.saver.isSaved()) return;
    const warning = sayCount(
      lacking.length,
      'It is not complete: {count} question needs attention.',
      'It is not complete: {count} questions need attention.',
    );
    this.tell(
      outcome,
      ' ',
      button(warning, () => lacking[0].focus(), {class: 'link warning'}),
    );
  }
}
