// The call tree, or for a long run the part of it around the current call.
import {button, element, fill, reveal} from '../dom.js';
import {counted} from '../prose.js';
/** @import {Run} from './run.js' */

const TREE_REACH = 40;
const TREE_LEVELS = 10;

/**
 * @param {Run} run
 * @param {(index: number) => void} goTo
 */
export function callTree({steps, calls}, goTo) {
  const root = element('div', {class: 'tree scrolls'});

  /** @param {number} index */
  function show(index) {
    const current = steps[index].call;
    const first = Math.max(0, Math.min(current - TREE_REACH, calls.length - 2 * TREE_REACH));
    const shown = calls.slice(first, first + 2 * TREE_REACH);
    const later = calls.length - first - shown.length;
    const shallowest = Math.max(
      Math.min(...shown.map(({depth}) => depth)),
      steps[index].depth - TREE_LEVELS,
    );
    const rows = shown.map(({text, depth, start, end, result}, i) => {
      const state = start > index ? 'to come' : end < index ? 'returned' : 'on the stack';
      const outcome = end <= index && result ? ` → ${result}` : '';
      const row = button(text, () => goTo(start), {
        class: state.replaceAll(' ', '-'),
        'aria-label': `${text}${outcome}, depth ${depth}, ${state}`,
        'aria-current': first + i === current && 'step',
        tabindex: first + i === current ? 0 : -1,
      });
      row.style.setProperty('--level', `${Math.min(Math.max(0, depth - shallowest), TREE_LEVELS)}`);
      row.append(element('span', {class: 'result'}, outcome));
      return row;
    });
    const hadFocus = root.contains(document.activeElement);
    fill(
      root,
      first > 0 && element('p', {class: 'more'}, `${counted(first, 'earlier call')}`),
      ...rows,
      later > 0 && element('p', {class: 'more'}, `${counted(later, 'later call')}`),
    );
    if (hadFocus) rows[current - first]?.focus({preventScroll: true});
    reveal(root, rows[current - first]);
  }

  return {root, show};
}
