// Has the student say what the next push or pop will be, before it is shown.
import {button, element, enable, fill} from '../dom.js';
import {say} from '../message.js';
import {withCode} from '../prose.js';
/** @import {Run} from './run.js' */

const PUSHES_OFFERED = 3;
const CALLS_SEARCHED = 40;

/**
 * The true call, if the step is one, among the nearest different calls of the run.
 * @param {Run} run
 * @param {number} index
 */
function pushesToOffer({steps, calls}, index) {
  const near = Math.max(
    0,
    calls.findLastIndex(({start}) => start <= index),
  );
  const offered = new Set(steps[index].kind === 'c' ? [calls[near].text] : []);
  for (let distance = 0; distance < CALLS_SEARCHED; distance++) {
    for (const call of [calls[near + distance], calls[near - distance]]) {
      if (call && call.depth > 1 && offered.size < PUSHES_OFFERED) offered.add(call.text);
    }
  }
  return [...offered].sort();
}

/**
 * @param {Run} run
 * @param {(index: number) => void} goTo
 */
export function predictor(run, goTo) {
  const root = element('div', {
    class: 'panel predict',
    role: 'group',
    'aria-label': say('Prediction'),
    hidden: true,
  });
  /** @type {Map<number, boolean>} For each step that was asked, whether the first guess was right. */
  const guesses = new Map();

  /** @param {string} words */
  function tell(words) {
    const right = [...guesses.values()].filter(Boolean).length;
    const tally = guesses.size > 0 && say('{right} of {all} predicted', {right, all: guesses.size});
    return [
      element('p', {role: 'status'}, ...withCode(words)),
      element('p', {class: 'counter'}, tally),
    ];
  }

  /** @param {number} index */
  function ask(index) {
    const {kind, call} = run.steps[index];
    const top = run.calls[kind === 'c' ? run.calls[call].caller : call];
    const options = pushesToOffer(run, index).map((text) => ({
      label: say('Push {call}', {call: text}),
      isRight: kind === 'c' && text === run.calls[call].text,
    }));
    if (top) options.push({label: say('Pop {call}', {call: top.text}), isRight: kind !== 'c'});
    const right = options.find(({isRight}) => isRight)?.label ?? '';
    const buttons = options.map(({label, isRight}) =>
      button(label, () => {
        if (!guesses.has(index)) guesses.set(index, isRight);
        for (const made of buttons) enable(made, false);
        goTo(index);
        const verdict = isRight
          ? say('✓ Right: {step}.', {step: right})
          : say('✗ You chose {guess}, but it is {step}.', {guess: label, step: right});
        fill(root, ...tell(verdict));
      }),
    );
    const [words, tally] = tell(say('What happens to the stack next?'));
    fill(root, words, element('div', {class: 'row'}, ...buttons), tally);
    buttons[0].focus({preventScroll: true});
  }

  const rest = () =>
    fill(root, ...tell(say('Step on. You will be asked before each push and pop.')));

  return {
    root,
    /** @param {boolean} wanted */
    turn(wanted) {
      root.hidden = !wanted;
      rest();
    },
    /**
     * How far a move may go. It stops before the first push or pop on its way, and asks.
     * @param {number} from
     * @param {number} to
     */
    allow(from, to) {
      if (root.hidden) return to;
      for (let index = from + 1; index <= to && index < run.steps.length; index++) {
        if (!'cru'.includes(run.steps[index].kind) || guesses.has(index)) continue;
        ask(index);
        return index - 1;
      }
      rest();
      return to;
    },
  };
}
