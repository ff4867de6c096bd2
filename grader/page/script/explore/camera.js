// A window on a picture, which can be dragged, pinched, scrolled and moved by keys.
import {svgElement} from '../dom.js';

const MARGIN = 10;
const [LEAST_SCALE, MOST_SCALE] = [0.15, 3];
const KEY_PIXELS = 60;
/** @type {Record<string, [number, number]>} With Shift, as the bare keys step through the run. */
const KEY_MOVES = {ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1]};

/** @type {(areas: Area[]) => Area} */
export function enclose(areas) {
  const [left, top] = [0, 1].map((axis) => Math.min(...areas.map((area) => area[axis])));
  const [right, bottom] = [0, 1].map((axis) =>
    Math.max(...areas.map((area) => area[axis] + area[axis + 2])),
  );
  return [left, top, right - left, bottom - top];
}

export class Camera {
  picture = svgElement('g', {});
  /** Whether the user has placed it, so that it is not to be fitted again. */
  isPlaced = false;
  scale = 1;
  #shift = [0, 0];
  #viewport;
  /** @type {Map<number, [number, number]>} */
  #pointers = new Map();

  /** @param {HTMLElement} viewport */
  constructor(viewport) {
    this.#viewport = viewport;
    viewport.append(svgElement('svg', {class: 'figure'}, this.picture));
    viewport.onpointerdown = (event) => this.#pointers.set(event.pointerId, this.#placeOf(event));
    viewport.onpointermove = (event) => this.#drag(event);
    viewport.onpointerup =
      viewport.onpointercancel =
      viewport.onpointerleave =
        ({pointerId}) => this.#pointers.delete(pointerId);
    viewport.addEventListener('wheel', (event) => this.#scroll(event), {passive: false});
    viewport.onkeydown = (event) => this.#press(event);
  }

  get #size() {
    return [this.#viewport.clientWidth, this.#viewport.clientHeight];
  }

  /**
   * @param {MouseEvent} event
   * @returns {[number, number]}
   */
  #placeOf({clientX, clientY}) {
    const {left, top} = this.#viewport.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  #apply() {
    this.picture.setAttribute(
      'transform',
      `translate(${this.#shift.join(' ')}) scale(${this.scale})`,
    );
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  #pan(right, down) {
    this.isPlaced = true;
    this.#shift = [this.#shift[0] + right, this.#shift[1] + down];
    this.#apply();
  }

  /** @param {number} factor */
  zoom(factor, about = this.#size.map((length) => length / 2)) {
    const scale = Math.min(MOST_SCALE, Math.max(LEAST_SCALE, this.scale * factor));
    const [right, down] = about.map(
      (at, axis) => (at - this.#shift[axis]) * (1 - scale / this.scale),
    );
    this.scale = scale;
    this.#pan(right, down);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const last = this.#pointers.get(event.pointerId);
    const now = this.#placeOf(event);
    if (!last || (now[0] === last[0] && now[1] === last[1])) return;
    this.#pointers.set(event.pointerId, now);
    const other = [...this.#pointers.values()].find((place) => place !== now);
    const share = other ? 0.5 : 1;
    this.#pan((now[0] - last[0]) * share, (now[1] - last[1]) * share);
    if (!other) return;
    /** @param {number[]} place */
    const spread = (place) => Math.max(1, Math.hypot(place[0] - other[0], place[1] - other[1]));
    this.zoom(
      spread(now) / spread(last),
      now.map((at, axis) => (at + other[axis]) / 2),
    );
  }

  /** @param {WheelEvent} event */
  #scroll(event) {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 20;
    if (event.ctrlKey) this.zoom(Math.exp((-event.deltaY * unit) / 300), this.#placeOf(event));
    else this.#pan(-event.deltaX * unit, -event.deltaY * unit);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const move = KEY_MOVES[event.key];
    if (!move || (move[0] && !event.shiftKey)) return;
    event.preventDefault();
    this.#pan(move[0] * KEY_PIXELS, move[1] * KEY_PIXELS);
  }

  /**
   * Shows as much of the area as the least scale allows, from its top left corner.
   * @param {Area} area
   * @param {number} most
   */
  fit(area, most, least = LEAST_SCALE) {
    const room = this.#size.map((length) => length - 2 * MARGIN);
    this.scale = Math.max(least, Math.min(most, room[0] / area[2], room[1] / area[3]));
    this.#shift = [0, 1].map((axis) => MARGIN - area[axis] * this.scale);
    this.#apply();
  }

  /**
   * How far the picture must move for the area to be in view, or at least its start.
   * @param {Area} area
   */
  #shortfall(area) {
    return this.#size.map((length, axis) => {
      const start = this.#shift[axis] + area[axis] * this.scale;
      const end = start + area[axis + 2] * this.scale;
      return start < 0
        ? MARGIN - start
        : end > length
          ? Math.max(length - MARGIN - end, -start)
          : 0;
    });
  }

  /** @param {Area} area */
  shows(area) {
    const fits = this.#size.every((length, axis) => area[axis + 2] * this.scale <= length);
    return fits && this.#shortfall(area).every((distance) => distance === 0);
  }

  /**
   * @param {Area} area
   * @param {number} [footroom] Pixels to keep clear below it.
   */
  reveal([x, y, width, height], footroom = 0) {
    const shortfall = this.#shortfall([x, y, width, height + footroom / this.scale]);
    this.#shift = shortfall.map((distance, axis) => this.#shift[axis] + distance);
    this.#apply();
  }
}
