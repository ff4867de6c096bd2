// Stepping through runs, on the lecture page.
import assert from 'node:assert/strict';
import {test} from 'node:test';
import {
  PHONE,
  PROJECTOR,
  eventually,
  frames,
  makePage,
  openTab,
  press,
  root,
  settled,
  stepBy,
  withPage,
  writeFiles,
} from './support.js';

const LIST = `${root}tests/page/programs/list.c`;
const list = makePage('trace', LIST, '--format', 'html');

const text = (page, selector) => page.locator(selector).innerText();

const programBox = (page) => page.getByRole('textbox', {name: 'Program', exact: true});

async function runEdited(page, source) {
  await press(page, 'Edit program');
  await programBox(page).fill(source);
  await press(page, 'Run');
}

test('the line, frames, heap, arrows, calls and output move together, both ways', () =>
  withPage(list, async (page) => {
    await stepBy(page, 'PageDown', 2);
    assert.match(await text(page, '.caption'), /push\(&list, 4\) returns/);
    assert.deepEqual(await frames(page), ['main', 'push(&list, 4)']);
    assert.equal(await text(page, '.line[aria-current] .number'), '15');
    assert.equal(await text(page, '.tree [aria-current]'), 'push(&list, 4)');
    assert.match(await text(page, '.memory'), /block 1[^]*next\s+NULL[^]*pushed\s+1/);
    assert.equal(await page.locator('.arrows .shaft').count(), 3); // list, head and fresh
    await stepBy(page, 'End');
    assert.equal(await text(page, '.output pre'), 'pushed 4\npushed 7\npushed 9\nsum 20\n');
    assert.match(await text(page, '.tree'), /sum\(block 3\) → 20/);
    await stepBy(page, 'Home');
    await stepBy(page, 'ArrowRight', 2);
    await stepBy(page, 'ArrowLeft');
    assert.equal(await text(page, '.line[aria-current] .number'), '22');
    assert.equal(await page.locator('.output pre').textContent(), '');
    assert.doesNotMatch(await text(page, '.memory'), /return address/);
    await page.getByLabel('Addresses').check();
    await settled(page);
    assert.match(await text(page, '.memory'), /return address[^]*0x\w+\s+fp\+8\s+saved fp/);
  }));

test('--at opens the page at a moment, and a phone has the controls in reach', () =>
  withPage(
    makePage('trace', LIST, '--format', 'html', '--at', 'call sum #2'),
    async (page) => {
      await page.locator('.caption', {hasText: 'sum(block 2) is called'}).waitFor();
      await page.getByRole('button', {name: 'Next call or return'}).tap();
      await settled(page);
      assert.equal((await frames(page)).at(-1), 'sum(block 1)');
      assert.equal(
        await page.evaluate(() => document.documentElement.scrollWidth),
        PHONE.viewport.width,
      );
    },
    PHONE,
  ));

test('an edited program may be refused, fault, run long or never end', () =>
  withPage(list, async (page) => {
    await runEdited(page, 'int main(void) { return 1 +; }');
    assert.match(await text(page, '.error'), /list\.c:1:\d+: error/);
    await press(page, 'Restore the original');
    await press(page, 'Run');
    for (const [source, ending] of [
      ['int main(void) { int *p = 0; return *p; }', /null-dereference on line 1/],
      ['int main(void) { for (;;); }', /may never end/],
      ['int f(int n) { return f(n + 1) + 1; }\nint main(void) { f(0); }', /stack-overflow/],
      [
        'int f(int n) {\nif (n < 2) return n;\nreturn f(n - 1) + f(n - 2);\n}\nint main(void) { return f(22) % 256; }',
        /status 47/,
      ], // fib(22) = 17711 = 69 * 256 + 47
    ]) {
      await runEdited(page, source);
      await stepBy(page, 'End');
      assert.match(await text(page, '.caption'), ending);
      assert.ok((await page.locator('.exploring *').count()) < 1000, 'only a window is drawn');
    }
    const slider = page.getByRole('slider');
    const steps = Number(await slider.getAttribute('aria-valuemax'));
    assert.ok(steps > 100000);
    const {x, y, width} = await slider.boundingBox();
    await page.mouse.move(x + 5, y + 5);
    await page.mouse.down();
    await page.mouse.move(x + width / 2, y + 5, {steps: 10});
    await settled(page);
    assert.ok(Math.abs((await slider.getAttribute('aria-valuenow')) / steps - 0.5) < 0.01);
    assert.equal((await frames(page))[1], 'f(22)');
  }));

test('250,000 steps are recorded, and the last 8 KB of output', () =>
  withPage(list, async (page) => {
    const runToEnd = async (body) => {
      await runEdited(page, `int main(void) {\n${body}\n}`);
      await stepBy(page, 'End');
      return Number(await page.getByRole('slider').getAttribute('aria-valuemax'));
    };
    const loop = (passes) => `for (int i = 0; i < ${passes}; i++);`;
    const passes = 250000 - (await runToEnd(loop(0)));
    assert.equal(await runToEnd(loop(passes)), 250000);
    assert.doesNotMatch(await text(page, '.caption'), /not recorded/);
    assert.equal(await runToEnd(loop(passes + 1)), 250000);
    assert.match(await text(page, '.caption'), /Later steps are not recorded.*status 0/);

    await runToEnd('printf("1%08191d", 0);');
    assert.equal(await text(page, '.output pre'), `1${'0'.repeat(8191)}`);
    await runToEnd('printf("1%08192d", 0);');
    assert.equal(await text(page, '.output pre'), `...${'0'.repeat(8192)}`);
  }));

test('a pointer is followed among 2,000 blocks', () =>
  withPage(list, async (page) => {
    for (const [count, drawn] of [
      [2000, 1],
      [2001, 0],
    ]) {
      const loop = `for (int i = 0; i < ${count}; i++) last = calloc(1, 4);`;
      await runEdited(page, `#include <stdlib.h>\nint *last;\nint main(void) { ${loop} }`);
      await stepBy(page, 'End');
      const block = page.getByRole('group', {name: `block ${count}`, exact: true});
      assert.equal(await block.count(), drawn);
    }
  }));

// The clock cannot be given back, so this has a tab of its own.
test('a request that gets no reply is given up after 20 seconds', () =>
  withPage(
    list,
    async (page) => {
      await settled(page);
      await press(page, 'Edit program');
      await page.clock.install({time: 0});
      await page.clock.pauseAt(3600 * 1000);
      await page.evaluate(() => void (Worker.prototype.postMessage = () => {}));
      await press(page, 'Run');
      await page.clock.runFor(19999);
      assert.equal(await page.getByText('was stopped').count(), 0);
      await page.clock.runFor(1);
      await page.getByText('The program was stopped after 20 seconds.').waitFor();
    },
    {...PROJECTOR},
  ));

test('a listing, with its registers', () => {
  writeFiles({
    'twice.s':
      '.intel_syntax noprefix\ntwice:\n  lea rax, [rdi+rdi]\n  ret\nmain:\n  mov edi, 21\n  call twice\n  ret\n',
  });
  return withPage(makePage('trace', 'twice.s', '--format', 'html'), async (page) => {
    await stepBy(page, 'PageDown', 2);
    assert.equal((await frames(page)).length, 2);
    assert.match(await text(page, '.memory'), /rax\s+42/);
  });
});

test('the call, the input, an include and the convention reach the page', () => {
  writeFiles({
    'read.h': 'int next(void) {\n  int n;\n  scanf("%d", &n);\n  return n;\n}\n',
    'add.c': '#include "read.h"\nlong double add(int a) { return next() + a + sizeof(long); }\n',
    'input.txt': '30\n',
  });
  const options = ['--call', 'add(8)', '--stdin', 'input.txt', '--convention', 'i386'];
  return withPage(makePage('trace', 'add.c', '--format', 'html', ...options), async (page) => {
    await stepBy(page, 'PageDown', 2);
    assert.match(await text(page, '.line[aria-current]'), /return n;/);
    await stepBy(page, 'End');
    assert.match(await text(page, '.caption'), /add\(8\) returns 42/);
  });
});

test('Swift, where a copy shares its buffer until it is changed', () => {
  writeFiles({
    'copy.swift':
      'func edit() {\n  let a = [1, 2]\n  var b = a\n  b[0] = 9\n  print(a, b)\n}\nedit()\n',
  });
  return withPage(
    makePage('trace', 'copy.swift', '--format', 'html', '--at', 'line 4'),
    async (page) => {
      await page.locator('.caption', {hasText: 'Line 4'}).waitFor();
      for (const buffers of [1, 2]) {
        await settled(page);
        assert.equal(await page.getByRole('group', {name: /^block/}).count(), buffers);
        assert.equal(await page.locator('.arrows .shaft').count(), 2);
        await stepBy(page, 'ArrowRight');
      }
      await stepBy(page, 'End');
      assert.equal(await text(page, '.output pre'), '[1, 2] [9, 2]\n');
    },
  );
});

test('the keys step wherever the focus is, and folded calls open', () => {
  writeFiles({'fib.c': 'int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }\n'});
  return withPage(
    makePage('trace', 'fib.c', '--call', 'fib(10)', '--format', 'html'),
    async (page) => {
      await settled(page);
      await page.locator('.listing').click();
      for (const key of ['ArrowRight', 'PageDown']) await stepBy(page, key);
      assert.deepEqual(await frames(page), ['fib(10)', 'fib(9)', 'fib(8)']);
      await press(page, '97 later calls'); // fib(10) makes 177
      assert.equal(await page.locator('.tree button').count(), 177);
    },
  );
});

test('a student predicts each push and pop before it is shown', () =>
  withPage(makePage('trace', 'foo', '--format', 'html'), async (page) => {
    await page.getByLabel('Predict', {exact: true}).check();
    for (const [guess, verdict, stack] of [
      ['Push foo(3)', /Right/, ['main']],
      ['Push foo(2)', /Right/, ['main', 'foo(3)']],
      ['Pop foo(2)', /but it is Push foo\(1\)/, ['main', 'foo(3)', 'foo(2)']],
      ['Pop foo(1)', /Right[^]*3 of 4/, ['main', 'foo(3)', 'foo(2)', 'foo(1)']],
    ]) {
      await stepBy(page, 'PageDown');
      assert.deepEqual(await frames(page), stack);
      assert.equal(await page.locator('.to-come:visible').count(), 0);
      await press(page, guess);
      assert.match(await text(page, '.predict'), verdict);
    }
  }));

test('the call and the input can be edited, an error leads to its line, and Cancel goes back', () => {
  writeFiles({
    'sum.c': 'int sum(int a) { int b; scanf("%d", &b); return a + b; }\n',
    'one.txt': '1\n',
  });
  const options = ['--call', 'sum(2)', '--stdin', 'one.txt'];
  return withPage(makePage('trace', 'sum.c', '--format', 'html', ...options), async (page) => {
    await press(page, 'Edit program');
    await page.getByLabel('Start with the call').fill('sum(30)');
    await page.getByLabel('Standard input').fill('12');
    await press(page, 'Run');
    await stepBy(page, 'End');
    assert.match(await text(page, '.caption'), /sum\(30\) returns 42/);
    await runEdited(page, `${'// a line\n'.repeat(36)}int sum(int a) { return +; }`);
    await eventually(() => text(page, '.is-marked .CodeMirror-linenumber'), '37');
    const [marked, box] = await Promise.all(
      ['.is-marked', '.CodeMirror'].map((part) => page.locator(part).boundingBox()),
    );
    assert.ok(marked.y >= box.y && marked.y < box.y + box.height);
    await press(page, 'Cancel');
    assert.match(await text(page, '.caption'), /sum\(30\) returns 42/);
  });
});

test('an edit outlasts Restore, and stays out of another page of the same program', () =>
  withPage(list, async (page) => {
    await runEdited(page, 'int main(void) { return 7; }');
    await page.getByText('Edited').waitFor();
    const other = await openTab(page, makePage('trace', LIST, '--format', 'html'));
    assert.match(await text(other, '.listing'), /struct node/);
    await press(page, 'Edit program');
    await press(page, 'Restore the original');
    await press(page, 'Run');
    await settled(page);
    await page.reload();
    assert.match(await text(page, '.listing'), /struct node/);
    await press(page, 'Edit program');
    await press(page, 'Bring back my edit');
    assert.match(await programBox(page).innerText(), /return 7/);
  }));
