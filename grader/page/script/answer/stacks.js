// A trace as the stacks that it passes through, to and from the text that the student can also
// type. This is only for drawing: the text is what gets marked, in whatever notation it is.
import {answerLines, splitOutside} from './split.js';

/**
 * @typedef {object} DrawnTrace
 * @property {string[][]} stacks After each push and each pop, oldest frame first.
 * @property {boolean} usesEvents It is written as pushes and pops, not as a stack a line.
 */

const EMPTY_STACK = '(empty)';
const MOST_DRAWN_LINES = 2000;
const FRAME_TEXT = /^[\p{L}_.$][\p{L}\p{N}_.$]*\s*(\(.*\))?$/u;

/** @param {string} line */
const splitFrames = (line) => splitOutside(line, ['>', '->']);

/** @param {string} text */
export const isOneFrame = (text) => FRAME_TEXT.test(text) && splitFrames(text).length === 1;

/** @param {string[]} lines */
function stacksOfEvents(lines) {
  /** @type {string[]} */
  let stack = [];
  return lines.map((line) => {
    const [, word, frame] = line.trim().match(/^(push|pop)\b\s*(.*)/i) ?? ['', '', ''];
    if (/push/i.test(word)) return (stack = [...stack, frame]);
    const fits = word && stack.length > 0 && (!frame || frame === stack.at(-1));
    return fits ? (stack = stack.slice(0, -1)) : [''];
  });
}

/** @param {string[]} lines */
function stacksOfTree(lines) {
  /** @type {{indent: number, frame: string}[]} */
  let open = [];
  return lines.map((line) => {
    const indent = line.search(/\S/);
    open = [...open.filter((caller) => caller.indent < indent), {indent, frame: line.trim()}];
    return open.map(({frame}) => frame);
  });
}

/**
 * Adds the pops and pushes that written stacks leave out.
 * @param {string[][]} written
 * @param {boolean} isEachACall If not, a stack that is the start of the one before is a return.
 */
function withEveryStep(written, isEachACall) {
  /** @type {string[][]} */
  const stacks = [];
  /** @param {string | undefined} frame */
  const tight = (frame) => frame?.replaceAll(' ', '');
  for (const next of written) {
    const last = stacks.at(-1) ?? [];
    let shared = 0;
    while (shared < next.length && tight(next[shared]) === tight(last[shared])) shared++;
    if (shared > 0 && shared === next.length && (isEachACall || shared === last.length)) shared--;
    for (let depth = last.length - 1; depth >= shared; depth--) stacks.push(last.slice(0, depth));
    for (let depth = shared + 1; depth <= next.length; depth++) stacks.push(next.slice(0, depth));
  }
  return stacks;
}

/**
 * @param {string} text
 * @returns {DrawnTrace | null} Null for a notation that is not drawn.
 */
export function readStacks(text) {
  const lines = answerLines(text);
  if (lines.length > MOST_DRAWN_LINES) return null;
  const usesEvents = /^\s*push\s/i.test(lines[0] ?? '');
  const split = lines.map((line) => (line.trim() === EMPTY_STACK ? [] : splitFrames(line)));
  const isTree = !usesEvents && split.every((frames) => frames.length === 1);
  const written = usesEvents ? stacksOfEvents(lines) : isTree ? stacksOfTree(lines) : split;
  const isDrawable = written.every(
    (stack) =>
      stack.length === 0 ||
      ((usesEvents || stack[0] === written[0][0]) && FRAME_TEXT.test(stack[stack.length - 1])),
  );
  return isDrawable ? {stacks: withEveryStep(written, isTree), usesEvents} : null;
}

/** @param {DrawnTrace} trace */
export function writeStacks({stacks, usesEvents}) {
  const lines = stacks.map((stack, i) => {
    if (!usesEvents) return stack.join(' > ') || EMPTY_STACK;
    return stack.length > (stacks[i - 1]?.length ?? 0) ? `push ${stack.at(-1)}` : 'pop';
  });
  return lines.join('\n');
}
