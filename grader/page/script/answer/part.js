// One program beside its questions.
import {programListing} from '../code/listing.js';
import {element, toggle} from '../dom.js';
import {say} from '../message.js';
import {descriptionBlock} from '../prose.js';
import {Answer} from './answer.js';
import {ruleList} from './question.js';
/** @import {Engine} from '../engine.js' */
/** @import {Shelf} from '../store/storage.js' */
/** @import {QuestionCard} from './question.js' */

/** @typedef {Awaited<ReturnType<typeof openPart>>} OpenPart */

/**
 * Work outlives a reworded prompt, but is never put beside another program or input.
 * @param {Engine} engine
 * @param {Subject} subject
 * @param {Shelf} shelf For that part and that student.
 * @param {AbortSignal} signal
 */
export async function openPart(engine, subject, shelf, signal) {
  /** @type {Handout} */
  const handout = await engine.ask('handout', subject);
  const own = shelf.at(handout.code);
  const answers = handout.questions.map(
    (question) => new Answer(question, own.at('answers'), signal),
  );
  return {subject, handout, answers, shelf: own};
}

/**
 * On a phone they start folded, since they would lie between the program and the first question.
 * @param {string[]} rules
 */
function generalRules(rules) {
  const list = ruleList(rules);
  const open = !matchMedia('(max-width: 52rem)').matches;
  const summary = element('summary', {}, say('General rules'));
  return list && element('details', {class: 'panel drawer general', open}, summary, list);
}

/**
 * @param {Handout} handout
 * @param {QuestionCard[]} cards
 * @param {string | null} heading
 */
export function partView({setup, description, rules}, cards, heading) {
  const hasProgram = setup.files.length > 0;
  const listing = programListing(
    setup,
    toggle(say('Keep in view'), () => {}, 'pin'),
  ).root;
  // An assignment may have several programs of one name.
  if (heading)
    listing.setAttribute('aria-label', `${heading}: ${listing.getAttribute('aria-label')}`);
  return element(
    'div',
    {class: hasProgram ? 'answering' : 'answering alone'},
    heading && element('h2', {class: 'part'}, heading),
    descriptionBlock(description),
    hasProgram && element('div', {class: 'given'}, listing, generalRules(rules)),
    element('div', {class: 'questions'}, ...cards.map(({root}) => root)),
  );
}
