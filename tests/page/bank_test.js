// Over the whole bank, the page and the command line give the same marks and words.
import assert from 'node:assert/strict';
import {readdirSync, statSync} from 'node:fs';
import {test} from 'node:test';
import {check, makePage, markByCommand, output, root, withPage} from './support.js';

/** Each id's answer in a sheet that `key` wrote. */
function answersIn(sheet) {
  const entries = [...sheet.matchAll(/^([^\s:]+):(.*(?:\n(?: .*|(?=\n)))*)/gm)];
  return Object.fromEntries(
    entries.map(([, id, text]) => [id, text.replace(/^[ ]|^\n {2}/, '').replaceAll('\n  ', '\n')]),
  );
}

/** In the browser. With `isSpoilt`, numbers are off by one and options are shifted along. */
function enterAnswers([answers, isSpoilt]) {
  function enter(control, text) {
    const options = [...control.querySelectorAll('input, option')];
    const wanted = options.map((_, i) => text.split(', ').includes(options.at(i - isSpoilt).value));
    options.forEach((option, i) => (option.checked = option.selected = wanted[i]));
    if (options.length === 0) {
      control.value = isSpoilt ? text.replace(/\d+(?=\D*$)/, (number) => Number(number) + 1) : text;
    }
    for (const type of ['input', 'change']) control.dispatchEvent(new Event(type));
  }
  for (const [id, text] of Object.entries(answers)) {
    const card = document.getElementById(`question-${id}`);
    const names = card.querySelectorAll('.items > .name');
    if (names.length === 0) enter(card.querySelector('textarea, .choices'), text);
    for (const name of names) {
      const prefix = `${name.textContent}: `;
      const line = text.split('\n').find((candidate) => candidate.startsWith(prefix));
      enter(name.nextElementSibling, line.slice(prefix.length));
    }
  }
}

/** In the browser. */
function readMarks() {
  return [...document.querySelectorAll('.feedback')].map((note) => ({
    status: note.classList[1],
    score: parseFloat(note.querySelector('.earned').textContent),
    words: [...note.querySelectorAll(':scope > :is(p:not(.verdict), pre)')]
      .map((part) => part.textContent)
      .join(''),
    diagnoses: [...note.querySelectorAll('.ideas li')].map((idea) =>
      idea.textContent.replaceAll(' ', '-'),
    ),
  }));
}

const tight = (text) => text.replace(/[\s`]/g, '');

for (const name of readdirSync(`${root}exercises`).filter((entry) => !entry.includes('.'))) {
  test(`the page and the command line agree on ${name}`, () => {
    const student = ['--student', 'sample-01'];
    const path = makePage('export', name, '--to', 'page', '--feedback', 'full', ...student);
    assert.ok(statSync(path).size < 1.5e6);
    const answers = answersIn(output(['key', name, ...student]));
    delete answers.student;
    return withPage(path, async (page) => {
      await page.locator('.actions').waitFor();
      await page.evaluate(enterAnswers, [answers, false]);
      assert.match(await check(page), /^(\S+) of \1 points$/);
      await page.evaluate(enterAnswers, [answers, true]);
      await check(page);
      const sheet = await page.getByLabel('Answer sheet').inputValue();
      const expected = markByCommand(name, sheet, '--feedback', 'full').questions;
      assert.deepEqual(
        (await page.evaluate(readMarks)).map((mark) => ({...mark, words: tight(mark.words)})),
        expected.map(({status, score, feedback, diagnoses}) => ({
          status,
          score,
          words: tight(feedback.replace(/^[^.]*\./, '')),
          diagnoses,
        })),
      );
    });
  });
}
