// A recorded run as steps and calls.

/**
 * @typedef {object} RunCall
 * @property {string} text
 * @property {number} depth
 * @property {number} start Its first step.
 * @property {number} end Its last; Infinity if it never returns.
 * @property {string} result
 *
 * @typedef {object} RunStep
 * @property {string} kind
 * @property {number} event
 * @property {number} depth
 * @property {number} file
 * @property {number} line
 * @property {number} call Of the newest frame, among the run's calls; -1 if there is none.
 */

/** @typedef {ReturnType<typeof readRun>} Run */

/** @param {Recording} recording */
export function readRun({kinds, numbers, labels, isCut, hasFault, ending}) {
  /** @type {RunCall[]} */
  const calls = [];
  /** @type {number[]} */
  const open = [];
  let labelCount = 0;
  /** @type {RunStep[]} */
  const steps = Array.from(kinds, (kind, i) => {
    const [event, depth, file, line] = numbers.slice(4 * i, 4 * i + 4);
    if (kind === 'c') {
      open.push(
        calls.push({text: labels[labelCount++], depth, start: i, end: Infinity, result: ''}) - 1,
      );
    }
    const call = open.at(-1) ?? -1;
    if (kind === 'r' || kind === 'u') {
      Object.assign(calls[call], {end: i, result: kind === 'r' ? labels[labelCount++] : ''});
      open.pop();
    }
    return {kind, event, depth, file, line, call};
  });
  return {steps, calls, isCut, hasFault, ending};
}

/**
 * The nearest call or return in a direction, or else the run's edge.
 * @param {Run} run
 * @param {number} index
 * @param {1 | -1} direction
 */
export function nextCallStep({steps}, index, direction) {
  do index += direction;
  while (steps[index]?.kind === 'l');
  return index;
}

/**
 * @param {Run} run
 * @param {number} index
 */
export function describeStep(run, index) {
  const {kind, line, call} = run.steps[index];
  const {text, result} = run.calls[call] ?? {text: '', result: ''};
  /** @type {Record<string, string>} */
  const sentences = {
    c: `\`${text}\` is called, and its frame is pushed.`,
    r: `\`${text}\` returns${result && ` \`${result}\``}, and its frame is about to be popped.`,
    u: `The frame of \`${text}\` is about to be thrown away.`,
    l: `Line ${line} is about to run.`,
  };
  const isLast = index === run.steps.length - 1;
  const cut = isLast && run.isCut && 'Later steps are not recorded.';
  return [sentences[kind], cut, isLast && run.ending].filter(Boolean).join(' ');
}
