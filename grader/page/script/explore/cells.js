// Values as rows of a frame or block. It notes where each is drawn, for the arrows.
import {element} from '../dom.js';

/**
 * @typedef {object} Cell
 * @property {Value} value
 * @property {HTMLElement} node
 * @property {HTMLElement} row Arrows start and end at its sides.
 */

/** @param {Value} value */
const isPlainScalar = (value) => value.parts.length === 0 && !value.pointsAt && !value.isDangling;

/**
 * @param {Value} value
 * @param {string | null} address
 */
export function holds(value, address) {
  const offset = Number(address) - Number(value.address);
  return address !== null && offset >= 0 && offset < value.size;
}

export class CellDrawer {
  /** @type {Cell[]} Outer values come before their parts. */
  cells = [];

  /**
   * @param {boolean} showsAddresses
   * @param {Cell[]} earlier Those of the step before, to mark what has changed.
   */
  constructor(showsAddresses, earlier) {
    this.showsAddresses = showsAddresses;
    this.earlierTexts = new Map(earlier.map(({value}) => [value.address + value.name, value.text]));
  }

  /**
   * @param {Value} value
   * @param {HTMLElement} row
   */
  #scalar(value, row) {
    const earlier = this.earlierTexts.get(value.address + value.name) ?? value.text;
    const node = element('span', {class: 'cell'}, value.text);
    node.classList.toggle('changed', earlier !== value.text);
    node.classList.toggle('unset', value.text === '?');
    if (value.isDangling) node.append(element('em', {}, 'dangling'));
    this.cells.push({value, node, row});
    return node;
  }

  /**
   * An array of plain values takes one row. Anything else with parts takes a row for each.
   * @param {Value} value
   * @param {{name?: string, offset?: string | null}} [details]
   * @returns {HTMLElement[]}
   */
  rows(value, {name = value.name ?? '', offset} = {}) {
    const {parts, omitted} = value;
    const isFlat = parts.every((part) => part.name === null && isPlainScalar(part));
    /** @param {Value} part @param {number} i */
    const partName = (part, i) =>
      part.name === null ? `${name}[${i}]` : [name, part.name].filter(Boolean).join('.');
    const more = omitted > 0 ? [element('span', {class: 'more'}, `${omitted} more`)] : [];
    if (!isFlat) {
      // A lone element, such as a heap block's one struct, needs no index.
      const isLone = parts.length === 1 && !parts[0].name && !name;
      return [
        ...parts.flatMap((part, i) => this.rows(part, {name: isLone ? '' : partName(part, i)})),
        ...more,
      ];
    }
    const place = [value.address, offset].filter(Boolean).join(' ');
    const row = element(
      'div',
      {class: 'slot'},
      this.showsAddresses && element('span', {class: 'address'}, place),
      element('span', {class: 'name'}, name),
    );
    const nodes = parts.length
      ? parts.map((part) => this.#scalar(part, row))
      : [this.#scalar(value, row)];
    row.append(element('span', {class: parts.length ? 'value array' : 'value'}, ...nodes, ...more));
    return [row];
  }
}
