// The list of a course's exercises by topic, with the student's progress.
import {partShelf} from '../answer/whole.js';
import {button, element} from '../dom.js';
import {say, sayCount, sayLater} from '../message.js';
import {descriptionBlock} from '../prose.js';
import {readProgress} from './progress.js';
/** @import {Visit} from '../session.js' */

/** @type {Record<string, string>} */
const DIFFICULTIES = {easy: sayLater('easy'), medium: sayLater('medium'), hard: sayLater('hard')};

/**
 * @param {PageEntry} entry
 * @param {Visit} visit
 */
function describeProgress(entry, visit) {
  const shelf = partShelf(entry, visit);
  const {best, solved} = readProgress(shelf);
  if (solved.length > 0) {
    return {
      state: 'solved',
      words: sayCount(solved.length, '✓ {count} solved', '✓ {count} solved'),
    };
  }
  if (best > 0)
    return {
      state: 'begun',
      words: say('Best: {score} of {points}', {score: best, points: entry.points}),
    };
  return shelf.holdsAnything()
    ? {state: 'begun', words: say('Begun')}
    : {state: 'new', words: say('Not begun')};
}

/**
 * @param {Settings} settings
 * @param {Visit} visit
 * @param {(part: number) => void} open
 */
export function courseView({parts, description}, visit, open) {
  /** @type {Map<string, Element[]>} */
  const topics = new Map();
  let solvedCount = 0;
  parts.forEach((entry, i) => {
    const {state, words} = describeProgress(entry, visit);
    solvedCount += Number(state === 'solved');
    const row = button(element('strong', {}, entry.title), () => open(i), {
      class: `exercise ${state}`,
    });
    const difficulty = entry.difficulty
      ? say(DIFFICULTIES[entry.difficulty] ?? entry.difficulty)
      : '';
    const label = entry.id ? say('Part {id}', {id: entry.id}) : '';
    row.append(
      element('span', {class: 'level'}, [label, difficulty].filter(Boolean).join(' · ')),
      element('span', {class: 'state'}, words),
    );
    const topic = entry.topic ?? say('Exercises');
    topics.set(topic, [...(topics.get(topic) ?? []), element('li', {}, row)]);
  });
  const total = say('{done} of {all} exercises solved', {done: solvedCount, all: parts.length});
  return element(
    'div',
    {class: 'course'},
    descriptionBlock(description),
    element(
      'label',
      {class: 'total'},
      total,
      element('progress', {max: parts.length, value: solvedCount}),
    ),
    element(
      'div',
      {class: 'topics'},
      ...[...topics].map(([topic, rows]) =>
        element('section', {class: 'panel'}, element('h2', {}, topic), element('ul', {}, ...rows)),
      ),
    ),
  );
}
