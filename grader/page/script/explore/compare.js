// The student's answer beside the run, at the step where they part.
import {element} from '../dom.js';
import {say} from '../message.js';
/** @import {Comparison} from '../practice/checking.js' */

/**
 * @param {string} title
 * @param {string[] | null} stack
 * @param {string[] | null} other
 * @param {string} absence
 */
function stackColumn(title, stack, other, absence) {
  /** @param {string | undefined} frame */
  const tight = (frame) => frame?.replace(/\s|\(\)$/g, '');
  const parting = stack?.findIndex((frame, i) => tight(frame) !== tight(other?.[i])) ?? -1;
  const firstDiffering = other && parting >= 0 ? parting : (stack?.length ?? 0) - 1;
  const frames = stack?.map((frame, i) =>
    element('li', {class: i >= firstDiffering && 'differs'}, frame),
  );
  return element(
    'div',
    {role: 'group', 'aria-label': title},
    element('h3', {}, title),
    frames ? element('ol', {}, ...frames) : element('p', {}, absence),
  );
}

/** @param {Comparison} comparison */
export function comparisonView({number, answer, comparesStacks, written, actual}) {
  if (!comparesStacks) {
    return [
      element('h2', {}, say('Your answer to question {number}', {number})),
      element('pre', {class: 'scrolls', tabindex: 0}, answer),
    ];
  }
  return [
    element('h2', {}, say('Where your trace and the run part')),
    element(
      'div',
      {class: 'sides scrolls', tabindex: 0},
      stackColumn(say('Your stack'), written, actual, say('Your trace has ended by now.')),
      stackColumn(say('The true stack'), actual, written, say('The run makes no more calls.')),
    ),
  ];
}
