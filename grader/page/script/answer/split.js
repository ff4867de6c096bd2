// Splits a line of frames or values without cutting into one.

/**
 * @param {string} line
 * @param {string[]} separators They count only outside brackets and quotation marks.
 */
export function splitOutside(line, separators) {
  const parts = [''];
  let depth = 0;
  for (const token of line.match(/"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'|->|./gu) ?? []) {
    depth += Number(/^[([{]/.test(token)) - Number(/^[)\]}]/.test(token));
    if (depth === 0 && separators.includes(token)) parts.push('');
    else parts[parts.length - 1] += token;
  }
  return parts.map((part) => part.trim());
}

/**
 * Without empty lines and comments.
 * @param {string} text
 */
export const answerLines = (text) => text.split('\n').filter((line) => /^\s*(?!#\s)\S/.test(line));
