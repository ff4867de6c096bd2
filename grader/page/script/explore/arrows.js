// Arrows from pointers to what they point at. A pointer's own text says the same in words.
import {svgElement} from '../dom.js';
import {holds} from './cells.js';
/** @import {Cell} from './cells.js' */

const ARROW_HEAD = 7;
const ARROW_LANES = 4;

/**
 * @param {DOMRect} from
 * @param {DOMRect} to
 * @param {number} lane Keeps loops beside one column apart.
 */
function arrowShapes(from, to, lane) {
  const isRightward = to.left > from.right;
  const isLeftward = to.right < from.left;
  const [startX, startY] = [isLeftward ? from.left : from.right, from.top + from.height * 0.6];
  // It lands high on the row, clear of any arrow that starts there.
  const [tipX, tipY] = [isRightward ? to.left : to.right, to.top + to.height / 4];
  const baseX = tipX + (isRightward ? -ARROW_HEAD : ARROW_HEAD);
  const bendX =
    isRightward || isLeftward ? (startX + baseX) / 2 : Math.max(startX, baseX) + 18 + 6 * lane;
  return [
    svgElement('circle', {cx: `${startX}`, cy: `${startY}`, r: '3'}),
    svgElement('path', {
      class: 'shaft',
      d: `M${startX} ${startY}C${bendX} ${startY} ${bendX} ${tipY} ${baseX} ${tipY}`,
    }),
    svgElement('path', {d: `M${tipX} ${tipY}L${baseX} ${tipY - 4}v8z`}),
  ];
}

/**
 * @param {Element} layer An SVG element that lies over the cells.
 * @param {Cell[]} cells
 */
export function drawArrows(layer, cells) {
  const origin = layer.getBoundingClientRect();
  /** @param {Cell} cell */
  function boxOf({row}) {
    const {left, top, width, height} = row.getBoundingClientRect();
    return new DOMRect(left - origin.left, top - origin.top, width, height);
  }

  const pointers = cells.filter(({value}) => value.pointsAt);
  const shapes = pointers.flatMap((pointer, i) => {
    const target = cells.find(({value}) => holds(value, pointer.value.pointsAt));
    target?.node.classList.add('pointed-at');
    return target ? arrowShapes(boxOf(pointer), boxOf(target), i % ARROW_LANES) : [];
  });
  layer.replaceChildren(...shapes);
}
