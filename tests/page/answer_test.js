// A student answers, checks and saves.
import assert from 'node:assert/strict';
import {test} from 'node:test';
import {
  PHONE,
  buildTrace,
  check,
  makePage,
  markByCommand,
  press,
  question,
  saveSheet,
  settled,
  withPage,
  writeFiles,
} from './support.js';

const foo = makePage('export', 'foo', '--to', 'page');
// foo(a) calls foo(a-1) and foo(a-2) unless a <= 1, and main calls foo(3).
const FOO_STEPS = 'main, foo 3, foo 2, foo 1, pop, foo 0, pop, pop, foo 1, pop, pop, pop';

const answerBox = (page, id) => page.getByLabel(`Answer to ${id}`);

async function solveFoo(page) {
  await buildTrace(question(page, 'trace'), FOO_STEPS);
  await answerBox(page, 'depth').fill('4');
  await answerBox(page, 'calls').fill('5');
  for (const [name, region] of Object.entries({z: 'stack', x: 'stack', foo: 'code'})) {
    await page.getByRole('radiogroup', {name, exact: true}).getByLabel(region).check();
  }
}

test('foo is solved by clicking, survives a reload, and its sheet earns full marks', () =>
  withPage(foo, async (page) => {
    await solveFoo(page);
    await page.reload();
    assert.equal(await check(page), '10 of 10 points');
    assert.equal(markByCommand('foo', await saveSheet(page)).score, 10);
  }));

test('a hand-in page on a phone collects the same sheet, and has no checker', () =>
  withPage(
    makePage('export', 'foo', '--to', 'handin-page', '--variants', 'default'),
    async (page) => {
      await solveFoo(page);
      assert.equal(await page.getByRole('button', {name: /Check|Explore|Another/}).count(), 0);
      assert.equal(
        await page.evaluate(() => document.documentElement.scrollWidth),
        PHONE.viewport.width,
      );
      assert.equal(markByCommand('foo', await saveSheet(page)).score, 10);
    },
    PHONE,
  ));

test('a wrong answer gets its diagnosis, and links to the step where it went astray', () =>
  withPage(foo, async (page) => {
    await answerBox(page, 'trace').fill(
      'main\nmain > foo(3)\nmain > foo(3) > foo(2)\nmain > foo(3) > foo(2) > foo(1)',
    );
    await answerBox(page, 'depth').fill('3');
    await check(page);
    assert.match(await question(page, 'depth').innerText(), /Wrong[^]*main has no frame/);
    assert.match(await question(page, 'trace').innerText(), /nothing after recursive call/);
    await press(question(page, 'trace'), 'See it in the run →');
    await page.locator('.caption', {hasText: 'foo(0) is called'}).waitFor();
    await settled(page);
    const frames = await page.locator('.stack strong').allTextContents();
    assert.deepEqual(frames, ['main()', 'foo(3)', 'foo(2)', 'foo(0)']);
    await press(page, 'Answer');
    await answerBox(page, 'depth').fill('4');
    assert.match(await question(page, 'depth').innerText(), /changed since/);
  }));

test('typing, the keyboard and undo keep the text and the frames in step', () =>
  withPage(foo, async (page) => {
    const card = question(page, 'trace');
    const text = answerBox(page, 'trace');
    const newest = () => card.locator('.strip li:last-child .box').allTextContents();
    for (const [typed, after] of [
      ['main > foo(3)', 'main\nmain > foo(3)\nmain > foo(3) > foo(2)'],
      ['main\n  foo(3)', 'main\nmain > foo(3)\nmain > foo(3) > foo(2)'],
      ['push main\npush foo(3)', 'push main\npush foo(3)\npush foo(2)'],
    ]) {
      await text.fill(typed);
      assert.deepEqual(await newest(), ['main', 'foo(3)']);
      await card.getByLabel('Arguments').focus();
      await page.keyboard.type('2\n');
      assert.equal(await text.inputValue(), after);
      for (const key of ['Tab', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
      assert.equal(await text.inputValue(), typed);
    }
    await text.fill('main calls foo(3)');
    assert.match(await card.innerText(), /not drawn here/);
    assert.ok(await card.getByRole('button', {name: 'Push'}).isDisabled());
  }));

test('a call made twice in a row is two calls', () => {
  writeFiles({
    'twice/p.c': 'void f(void) {}\nvoid g(void) { f(); f(); }\nint main(void) { g(); g(); }\n',
    'twice/exercise.yaml': 'format: 1\ntitle: T\nprogram: p.c\nquestions: [{id: q, kind: trace}]',
  });
  return withPage(makePage('export', 'twice', '--to', 'page'), async (page) => {
    await buildTrace(question(page, 'q'), 'main, g, f, pop, f, pop, pop, g, f, pop, f');
    assert.equal(await check(page), '1 of 1 points');
  });
});

test('a snapshot is filled into frames, and a choice is ticked', () => {
  writeFiles({
    'kinds/p.c': `#include <stdlib.h>
void set(int *to) {
    int *spare = malloc(sizeof *spare);
    *spare = 7;
    free(spare);
}
int main(void) { int a[2] = {1, 2}; set(&a[1]); }
`,
    'kinds/exercise.yaml': `format: 1
title: T
program: p.c
questions:
  - {id: stack, kind: snapshot, at: line 5, return-lines: true}
  - {id: pick, kind: choice, options: [one, two, three], answer: [a, c]}`,
  });
  return withPage(makePage('export', 'kinds', '--to', 'page'), async (page) => {
    const card = question(page, 'stack');
    const rows = {
      main: {a: '{1, 2}'},
      set: {to: '&a[1]', spare: 'block 1', 'returns to line': '7'},
      block: {holds: '7'},
    };
    for (const [name, values] of Object.entries(rows)) {
      await card.getByLabel('What to add').selectOption(name);
      await press(card, 'Add');
      for (const [label, value] of Object.entries(values)) {
        await card.locator('.object').last().getByLabel(label, {exact: true}).fill(value);
      }
    }
    await page.getByLabel('a) one').check();
    await page.getByLabel('c) three').check();
    await page.reload();
    assert.equal(await card.getByLabel('a', {exact: true}).inputValue(), '{1, 2}');
    assert.equal(await check(page), '2 of 2 points');
  });
});

test('code is checked in the page, and an endless loop is a wrong answer', () =>
  withPage(makePage('export', 'return-local-fix', '--to', 'page'), async (page) => {
    await answerBox(page, 'code').fill('int *squares(int count) { for (;;); }');
    assert.equal(await check(page), '0 of 10 points');
    await answerBox(page, 'code').fill('int *squares(int count) {\n    return 1 +;\n}');
    await check(page);
    const [, line] = (await question(page, 'code').innerText()).match(
      /does not compile: line (\d+)/,
    );
    assert.equal((await page.locator('.gutter').innerText()).split('\n')[1], line);
  }));
