// The buttons and keys that move through a run, and the words that say where it stands.
import {button, element, enable, fill} from '../dom.js';
import {counted, withCode} from '../prose.js';
import {describeStep, nextCallStep} from './run.js';
import {depthTimeline} from './timeline.js';
/** @import {Run} from './run.js' */

/** @type {{label: string, name: string, key: string, to: (run: Run, index: number) => number}[]} */
const MOVES = [
  {label: 'Start', name: 'Start', key: 'Home', to: () => 0},
  {
    label: '« Call',
    name: 'Previous call or return',
    key: 'PageUp',
    to: (run, index) => nextCallStep(run, index, -1),
  },
  {label: '‹ Line', name: 'Previous line', key: 'ArrowLeft', to: (_, index) => index - 1},
  {label: 'Line ›', name: 'Next line', key: 'ArrowRight', to: (_, index) => index + 1},
  {
    label: 'Call »',
    name: 'Next call or return',
    key: 'PageDown',
    to: (run, index) => nextCallStep(run, index, 1),
  },
  {label: 'End', name: 'End', key: 'End', to: (run) => run.steps.length - 1},
];

/**
 * @param {Run} run
 * @param {(index: number) => void} goTo
 */
export function stepControls(run, goTo) {
  let current = 0;
  const timeline = depthTimeline(run.steps, goTo);
  const caption = element('p', {class: 'caption', 'aria-live': 'polite'});
  const counter = element('p', {class: 'counter'});
  const buttons = MOVES.map(({label, name, key, to}) =>
    button(label, () => goTo(to(run, current)), {
      class: key === 'ArrowRight' ? 'primary' : null,
      'aria-label': name,
      'aria-keyshortcuts': key,
      title: `${name} (${key})`,
    }),
  );
  const root = element(
    'div',
    {class: 'panel controls'},
    element('div', {class: 'moves'}, ...buttons),
    caption,
    counter,
    timeline.root,
  );

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const move = MOVES.find(({key}) => key === event.key);
    const isScrolling =
      event.target instanceof Element && event.target.matches('.scrolls:focus-visible');
    if (!move || isScrolling || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    goTo(move.to(run, current));
  }

  /** @param {number} index */
  function show(index) {
    current = index;
    const last = run.steps.length - 1;
    timeline.show(index);
    fill(caption, ...withCode(describeStep(run, index)));
    caption.classList.toggle('fault', index === last && run.hasFault);
    const place = `Step ${(index + 1).toLocaleString('en')} of ${(last + 1).toLocaleString('en')}`;
    fill(
      counter,
      `${place} · ${counted(run.steps[index].depth, 'frame')}, peak ${timeline.peak.toLocaleString('en')}`,
    );
    buttons.forEach((made, i) => enable(made, index !== (i < MOVES.length / 2 ? 0 : last)));
  }

  return {root, show, onKey, focus: () => timeline.root.focus({preventScroll: true})};
}
