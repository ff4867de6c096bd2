// Takes the README's picture, and saves it at the path given.
import {browser, makePage, root, settled, withPage} from './support.js';

const list = `${root}tests/page/programs/list.c`;
await withPage(
  makePage('trace', list, '--format', 'html', '--at', 'line 13 #3'),
  async (page) => {
    await settled(page);
    await page.getByRole('slider').blur();
    await page.screenshot({path: process.argv[2]});
  },
  {viewport: {width: 1240, height: 700}},
);
await browser.close();
