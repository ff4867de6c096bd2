// An answer's text, which is typed or else written by buttons, with undo.
import {button, enable} from '../dom.js';
import {textEditor} from '../editor.js';
/** @import {FieldOptions} from './fields.js' */

/**
 * @param {FieldOptions} options
 * @param {(text: string) => void} draw Called when the text has changed, unless by `amend`.
 */
export function answerDraft({question, answer, onChange}, draw) {
  /** @type {string[]} */
  const history = [];
  let text = answer[0] ?? '';
  /** @type {unknown} Changes in a row from one place are undone as one. */
  let lastSource = null;
  const editor = textEditor({
    label: `Answer to ${question.id}`,
    text,
    rows: 3,
    onInput(typed) {
      change(typed, editor);
      draw(typed);
    },
  });
  const undo = button('Undo', () => {
    lastSource = null;
    adopt(history.pop() ?? '');
    editor.setText(text);
    draw(text);
  });

  /** @param {string} next */
  function adopt(next) {
    text = next;
    enable(undo, history.length > 0);
    onChange([text]);
  }

  /**
   * @param {string} next
   * @param {unknown} source
   */
  function change(next, source) {
    if (source !== lastSource) history.push(text);
    lastSource = source;
    adopt(next);
  }

  /**
   * For a change that is on show already.
   * @param {string} next
   * @param {unknown} source
   */
  function amend(next, source) {
    change(next, source);
    editor.setText(next);
  }

  /** @param {string} next */
  function replace(next) {
    amend(next, Symbol());
    editor.root.scrollTop = editor.root.scrollHeight;
    draw(next);
  }

  enable(undo, false);
  return {editor, undo, amend, replace};
}
