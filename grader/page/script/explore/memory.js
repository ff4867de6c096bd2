// The stack at one step, with the heap, the statics and the registers beside it.
import {element, fill, reveal, svgElement} from '../dom.js';
import {counted} from '../prose.js';
import {drawArrows} from './arrows.js';
import {CellDrawer, holds} from './cells.js';
/** @import {Cell} from './cells.js' */

/**
 * @param {string} style
 * @param {string} title
 * @param {string} remark
 * @param {HTMLElement[]} rows
 */
function memoryBox(style, title, remark, rows) {
  const heading = element(
    'p',
    {class: 'title'},
    element('strong', {}, title),
    element('span', {}, remark),
  );
  return element(
    'div',
    {class: `object ${style}`, role: 'group', 'aria-label': title},
    heading,
    ...rows,
  );
}

/**
 * @param {number} count
 * @param {string} noun
 */
const omittedNote = (count, noun) =>
  count > 0 && element('p', {class: 'more'}, counted(count, noun));

/**
 * @param {Memory} memory
 * @param {CellDrawer} drawer
 */
function stackColumn({frames, omittedFrames}, drawer) {
  const boxes = frames.map((frame, i) => {
    const isNewest = i === frames.length - 1;
    const slots = drawer.showsAddresses
      ? frame.slots
      : frame.slots
          .filter(({isInScope, isLink, value}) => isInScope && !isLink && value.name)
          .sort((left, right) => left.order - right.order);
    const rows = slots.flatMap(({value, offset, isLink, isInScope}) => {
      const drawn = drawer.rows(value, {offset});
      drawn.forEach((row) => row.classList.toggle('faint', isLink || !isInScope));
      return drawn;
    });
    return memoryBox(
      isNewest ? 'newest' : '',
      frame.call,
      `${isNewest ? 'at' : 'waits at'} line ${frame.line}`,
      rows,
    );
  });
  return element(
    'div',
    {class: 'column stack'},
    element('h3', {}, 'Stack'),
    omittedNote(omittedFrames, 'older frame'),
    ...boxes,
  );
}

/**
 * @param {Memory} memory
 * @param {CellDrawer} drawer
 */
function heapSection({blocks, omittedBlocks}, drawer) {
  const boxes = blocks.map(({number, allocatedLine, freedLine, value}) =>
    freedLine
      ? memoryBox('freed', `block ${number}`, `freed on line ${freedLine}`, [])
      : memoryBox(
          '',
          `block ${number}`,
          `${counted(value.size, 'byte')}, line ${allocatedLine}`,
          drawer.rows(value),
        ),
  );
  return boxes.length
    ? [element('h3', {}, 'Heap'), ...boxes, omittedNote(omittedBlocks, 'more block')]
    : [];
}

/**
 * A literal, or a type's table, is drawn only while something points into it, and in one row.
 * @param {Memory} memory
 * @param {CellDrawer} drawer
 */
function staticSection({statics, omittedStatics}, drawer) {
  const variables = statics
    .filter(({isLiteral, isTable}) => !isLiteral && !isTable)
    .map(({region, value}) => ({region, rows: drawer.rows(value)}));
  const pointees = drawer.cells.map(({value}) => value.pointsAt);
  const reached = statics.filter(({value}) => pointees.some((at) => holds(value, at)));
  const constants = reached
    .filter(({isLiteral}) => isLiteral)
    .map(({region, value}) => ({
      region,
      rows: drawer.rows({...value, parts: [], omitted: 0}, {name: ''}),
    }));
  const all = [...variables, ...constants];
  const boxes = [...new Set(all.map(({region}) => region))].map((name) =>
    memoryBox(
      '',
      name,
      '',
      all.flatMap(({region, rows}) => (region === name ? rows : [])),
    ),
  );
  // Metadata with no vtable says nothing that its name does not.
  for (const {isTable, value} of reached) {
    if (isTable && (value.parts.length > 1 || drawer.showsAddresses)) {
      boxes.push(memoryBox('', value.name ?? '', 'static data', drawer.rows(value, {name: ''})));
    }
  }
  return boxes.length
    ? [element('h3', {}, 'Statics'), ...boxes, omittedNote(omittedStatics, 'more object')]
    : [];
}

/** @param {Memory} memory */
function registerSection({registers}) {
  const rows = registers.map(({name, text}) =>
    element(
      'div',
      {class: 'slot'},
      element('span', {class: 'name'}, name),
      element('span', {class: 'value'}, element('span', {class: 'cell'}, text)),
    ),
  );
  return [element('h3', {}, 'Registers'), element('div', {class: 'object'}, ...rows)];
}

export function memoryView() {
  const layer = svgElement('svg', {class: 'arrows', 'aria-hidden': 'true'});
  const columns = element('div', {class: 'columns'});
  const root = element(
    'div',
    {class: 'memory scrolls', tabindex: 0, role: 'group', 'aria-label': 'Frames and objects'},
    columns,
  );
  /** @type {Cell[]} */
  let cells = [];
  new ResizeObserver(() => drawArrows(layer, cells)).observe(columns);

  /**
   * @param {Memory} memory
   * @param {boolean} showsAddresses
   */
  function show(memory, showsAddresses) {
    const drawer = new CellDrawer(showsAddresses, cells);
    const stack = stackColumn(memory, drawer);
    const others = [
      ...(showsAddresses ? registerSection(memory) : []),
      ...heapSection(memory, drawer),
      ...staticSection(memory, drawer),
    ];
    cells = drawer.cells;
    columns.classList.toggle('with-addresses', showsAddresses);
    fill(columns, stack, others.length > 0 && element('div', {class: 'column'}, ...others), layer);
    drawArrows(layer, cells);
    reveal(root, stack.lastElementChild);
  }

  return {root, show, showError: (/** @type {Element} */ note) => fill(columns, note)};
}
