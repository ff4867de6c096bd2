// A text area that grows with its text, with numbered lines and, for code, colours.
import {EXACT_TYPING, element} from './dom.js';
import {highlight} from './highlight.js';

/**
 * Tab still moves the focus, so Enter carries the indentation on.
 * @param {HTMLTextAreaElement} area
 * @param {KeyboardEvent} event
 */
function indentNewLine(area, event) {
  if (event.key !== 'Enter' || event.ctrlKey || event.metaKey || event.isComposing) return;
  const before = area.value.slice(0, area.selectionStart);
  const line = before.slice(before.lastIndexOf('\n') + 1);
  const indent = (line.match(/^[ \t]*/)?.[0] ?? '') + (line.trimEnd().endsWith('{') ? '    ' : '');
  // Only this way of inserting keeps the browser's own undo.
  if (document.execCommand('insertText', false, `\n${indent}`)) event.preventDefault();
}

/**
 * @param {object} options
 * @param {string} options.label
 * @param {string} options.text
 * @param {number} options.rows The fewest shown.
 * @param {string} [options.fileName] If given, the text is code in that file's language.
 * @param {(text: string) => void} options.onInput
 */
export function textEditor({label, text, rows, fileName, onInput}) {
  const area = element('textarea', {...EXACT_TYPING, wrap: 'off', rows: 1, 'aria-label': label});
  const gutter = element('pre', {class: 'gutter', 'aria-hidden': 'true'});
  // The area lies unseen over this copy of its text, which gives it its size.
  const copy = element('pre', {'aria-hidden': 'true'});
  const root = element(
    'div',
    {class: 'editor'},
    gutter,
    element('div', {class: 'sheet'}, copy, area),
  );
  let firstLine = 1;

  function drawGutter() {
    const count = area.value.split('\n').length;
    const numbers = Array.from({length: Math.max(count, rows)}, (_, i) =>
      i < count ? firstLine + i : '',
    );
    root.classList.toggle('is-one-line', count === 1);
    gutter.textContent = `${numbers.join('\n')}\n`;
  }

  function draw() {
    const lines = fileName ? highlight(area.value, fileName) : [[area.value]];
    copy.replaceChildren();
    lines.forEach((pieces) => copy.append(...pieces, '\n'));
    drawGutter();
    area.scrollTo(0, 0);
  }

  /** @param {string} next */
  function setText(next) {
    area.value = next;
    draw();
  }

  /** @param {number} number */
  function numberFrom(number) {
    firstLine = number;
    drawGutter();
  }

  area.oninput = () => {
    draw();
    onInput(area.value);
  };
  if (fileName) area.onkeydown = (event) => indentNewLine(area, event);
  setText(text);
  return {root, area, setText, numberFrom};
}
