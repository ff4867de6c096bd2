// The grader's sentences as elements.
import {element} from './dom.js';
import {sayCount} from './message.js';

/**
 * What stands between backticks becomes code.
 * @param {string} text
 */
export function withCode(text) {
  return text.split(/`([^`]+)`/).map((part, i) => (i % 2 ? element('code', {}, part) : part));
}

/**
 * Runs of indented lines become blocks of code, and the rest paragraphs.
 * @param {string | null} text
 */
export function prose(text) {
  const parts = (text ?? '').split(/((?:^ {2}.*(?:\n+|$))+)/m);
  return parts.flatMap((part, i) => {
    if (!part.trim()) return [];
    if (i % 2 === 0) return element('p', {}, ...withCode(part.trim()));
    const indent = Math.min(...(part.match(/^ +(?=\S)/gm) ?? []).map((spaces) => spaces.length));
    const lines = part.trimEnd().split('\n');
    return element('pre', {tabindex: 0}, lines.map((line) => line.slice(indent)).join('\n'));
  });
}

/** @param {string | null} text */
export const descriptionBlock = (text) =>
  text && element('div', {class: 'description'}, ...prose(text));

/** @param {number} points */
export const describePoints = (points) =>
  sayCount(points === 1 ? 1 : 2, '{points} point', '{points} points', {points});
