// Saving the sheet as a file or as text, and taking up a saved one.
import {button, element, fill} from '../dom.js';
import {say} from '../message.js';
import {readSavedSheet, writeSheet} from './sheet.js';
/** @import {SheetPart} from './sheet.js' */

/**
 * @param {string} fileName
 * @param {string} text
 */
function download(fileName, text) {
  const href = URL.createObjectURL(new Blob([text], {type: 'text/plain;charset=utf-8'}));
  element('a', {href, download: fileName}).click();
}

/** @param {HTMLTextAreaElement} area */
async function copyText(area) {
  area.select();
  // A frame may be denied the newer way, and still have the older.
  const isCopied =
    document.execCommand('copy') ||
    (await navigator.clipboard?.writeText(area.value).then(
      () => true,
      () => false,
    ));
  return isCopied
    ? say('Copied.')
    : say('The text is selected. Copy it with your keyboard or menu.');
}

/**
 * @param {string} text
 * @param {SheetPart[]} parts
 * @param {string | null} student
 */
function restore(text, parts, student) {
  const saved = readSavedSheet(text, parts, student);
  if (!saved) return say('That file was not saved from this page under this ID.');
  const differing = parts
    .flatMap(({answers}) => answers)
    .filter((answer) => !answer.restore(saved.get(answer.question.id) ?? ''))
    .map(({question}) => question.id);
  return differing.length === 0
    ? say('The answers in that file are here now.')
    : say('Empty answers were filled in. These were left as you have them here: {ids}.', {
        ids: differing.join(', '),
      });
}

/**
 * @param {SheetPart[]} parts
 * @param {string | null} student
 * @param {string} name The exercise's.
 */
export function sheetSaver(parts, student, name) {
  const area = element('textarea', {readonly: true, rows: 12, 'aria-label': say('Answer sheet')});
  const outcome = element('p', {role: 'status'});
  const picker = element('input', {type: 'file', accept: '.txt,text/plain', hidden: true});
  const root = element(
    'details',
    {class: 'panel drawer'},
    element('summary', {}, say('The answer sheet as text')),
    element(
      'p',
      {},
      say('This is what gets saved. Copy it if your course wants it pasted into a box.'),
    ),
    area,
    element(
      'div',
      {class: 'row'},
      button(say('Copy'), async () => fill(outcome, await copyText(area))),
      button(say('Take up a saved sheet'), () => picker.click()),
      picker,
    ),
    outcome,
  );
  area.onfocus = () => area.select();
  picker.onchange = async () => {
    const text = await picker.files?.[0]?.text();
    if (text !== undefined) fill(outcome, restore(text, parts, student));
    picker.value = '';
  };
  const update = () => (area.value = writeSheet(parts, student).text);
  for (const answer of parts.flatMap(({answers}) => answers)) answer.listen(update);
  update();
  /** @type {string | null} */
  let saved = null;

  /** No page is told whether a download took place, so it returns words that claim none. */
  function save() {
    const file = `${student ? `${name}-${student}` : name}-answers.txt`;
    saved = area.value;
    download(file, saved);
    if (window.parent === window) {
      return say('Your browser was asked to save {file}. Look for it in your downloads.', {file});
    }
    root.open = true;
    area.focus();
    return say(
      'This page is inside another, which may block saving. If no file appears, copy the answer sheet as text.',
    );
  }

  return {root, save, isSaved: () => saved === area.value, wasSaved: () => saved !== null};
}
