// Nobody is marked against a program that they never saw.
import assert from 'node:assert/strict';
import {test} from 'node:test';
import {
  check,
  makePage,
  markByCommand,
  output,
  press,
  saveSheet,
  stackgrade,
  withPage,
  writeFiles,
} from './support.js';

const exercise = (range, questions) =>
  `format: 1\ntitle: T\nprogram: p.c\nparams: {n: {default: 1, range: [1, ${range}]}}\nquestions: [${questions}]`;
const PROGRAM = 'int main(void) { printf("%d", ${n}); }\n';
const OUTPUT_QUESTION = '{id: out, kind: output}';
writeFiles({
  'many/p.c': PROGRAM,
  'many/exercise.yaml': exercise(300, OUTPUT_QUESTION),
  'vast/p.c': PROGRAM,
  'vast/exercise.yaml': exercise(1000000, OUTPUT_QUESTION),
  'sealed/p.c': PROGRAM,
  'sealed/model.c': 'int f(void) { return ${n}; }\n',
  'sealed/exercise.yaml': exercise(
    60,
    "{id: out, kind: write, function: int f(void), model: model.c, cases: ['f();']}",
  ),
});

const numberIn = (text) => text.match(/"%d", (\d+)/)[1];
const shownNumber = async (page) => numberIn(await page.locator('.answering .listing').innerText());

async function startAs(page, id) {
  await page.getByLabel('Student ID').fill(id);
  await page.keyboard.press('Enter');
}

for (const [name, target] of [
  ['vast', 'page'],
  ['many', 'handin-page'],
]) {
  test(`a ${target} gives each id the variant that the command line does`, () =>
    withPage(makePage('export', name, '--to', target, '--variants', 'each'), async (page) => {
      const ids = [
        ' Sample_01 ',
        'ＳＡＭＰＬＥ２',
        'Straße',
        'ΟΔΟΣ',
        'İpek ılık',
        'Jose\u0301',
        '견본\u200b1',
        'ꭰᎠ',
        "o'x+y@example.test",
      ];
      for (const id of ids) {
        await startAs(page, id);
        const number = await shownNumber(page);
        assert.equal(number, numberIn(output(['show', name, '--student', id])), id);
        await page.getByLabel('Answer to out').fill(number);
        const sheet = await page.getByLabel('Answer sheet').inputValue();
        assert.equal(markByCommand(name, sheet).score, 1, id);
        await press(page, 'Change ID');
      }
      await startAs(page, '**x** # y');
      assert.ok(
        await page.getByLabel('Student ID').evaluate((field) => field.validity.customError),
      );
    }));
}

test('another one is a fresh variant, whose sheet names it', () =>
  withPage(makePage('export', 'many', '--to', 'page'), async (page) => {
    await page.getByLabel('Answer to out').fill('kept');
    await press(page, 'Another one');
    await page.getByText('Practice variant 1').waitFor();
    assert.notEqual(await shownNumber(page), '1');
    await page.getByLabel('Answer to out').fill(await shownNumber(page));
    assert.equal(await check(page), '1 of 1 points');
    assert.equal(markByCommand('many', await saveSheet(page)).score, 1);
    await press(page, 'Back to the original');
    await page.getByText('Enter your ID').waitFor();
    assert.equal(await page.getByLabel('Answer to out').inputValue(), 'kept');
  }));

test("code is checked against what the student's own variant of the model did", () =>
  withPage(makePage('export', 'sealed', '--to', 'page', '--variants', 'each'), async (page) => {
    await startAs(page, 'sample-07');
    const number = Number(await shownNumber(page));
    for (const error of [0, 1]) {
      await page.getByLabel('Answer to out').fill(`int f(void) { return ${number + error}; }`);
      assert.equal(await check(page), `${1 - error} of 1 points`);
    }
  }));

test('a hand-in page must be told who gets which variant, and can be for one student', () => {
  const refusal = (...words) =>
    stackgrade(['export', 'vast', '--to', 'handin-page', '-o', 'x.html', ...words]).stderr;
  assert.match(refusal(), /give --variants each/);
  assert.match(refusal('--variants', 'each'), /more than 5000.*--student ID/);
  return withPage(
    makePage('export', 'vast', '--to', 'handin-page', '--student', 'Sample-01'),
    async (page) => {
      await page.getByLabel('Answer to out').fill(await shownNumber(page));
      assert.equal(markByCommand('vast', await saveSheet(page), '--student', 'Sample-01').score, 1);
    },
  );
});
