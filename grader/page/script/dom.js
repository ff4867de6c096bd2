// Builds elements. Strings only ever become text nodes, so no program or answer can add markup.

/** @typedef {Node | string | null | false | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null>} attributes Null or false leaves one out.
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== null && value !== false)
      made.setAttribute(name, value === true ? '' : `${value}`);
  }
  fill(made, ...children);
  return made;
}

/**
 * @param {Element} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => child || []));
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...Child} children
 */
export function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, `${value}`);
  fill(made, ...children);
  return made;
}

/**
 * With the attribute `data-single`, a double click acts once.
 * @param {Child} label
 * @param {() => void} act
 * @param {Record<string, string | number | boolean | null>} [attributes]
 */
export function button(label, act, attributes = {}) {
  const made = element('button', {type: 'button', ...attributes}, label);
  made.onclick = ({detail}) => {
    const isRepeat = detail > 1 && made.hasAttribute('data-single');
    if (made.getAttribute('aria-disabled') !== 'true' && !isRepeat) act();
  };
  return made;
}

/** @type {(label: Child, act: () => void) => HTMLButtonElement} */
export const linkButton = (label, act) => button(label, act, {class: 'link'});

/**
 * Unlike `disabled`, this leaves the keyboard's focus where it is.
 * @param {Element} control
 * @param {boolean} isEnabled
 */
export function enable(control, isEnabled) {
  control.setAttribute('aria-disabled', `${!isEnabled}`);
}

/**
 * A card with a heading.
 * @param {string} title
 * @param {string} style
 * @param {...Child} children
 */
export function panel(title, style, ...children) {
  const attributes = {class: `panel ${style}`, 'aria-label': title};
  return element('section', attributes, element('h2', {}, title), ...children);
}

/** @param {string} words */
export const waitingNote = (words) => element('p', {class: 'waiting', role: 'status'}, words);

/** @param {unknown} error */
export function errorNote(error) {
  const message = error instanceof Error ? error.message : `${error}`;
  return element('pre', {class: 'error', role: 'alert'}, message.trimEnd());
}

/**
 * Centres the target if it is out of sight, scrolling only the given box.
 * @param {Element} box
 * @param {Element | null | undefined} target
 */
export function reveal(box, target) {
  if (!target) return;
  const outer = box.getBoundingClientRect();
  const inner = target.getBoundingClientRect();
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    box.scrollTop += inner.top - outer.top - Math.max(0, outer.height - inner.height) / 2;
  }
}

/**
 * An input method takes Enter for itself. Safari says so only by the key's code.
 * @param {KeyboardEvent} event
 */
export const isEnter = (event) =>
  event.key === 'Enter' && !event.isComposing && event.keyCode !== 229;

/**
 * @param {string} label
 * @param {(isOn: boolean) => void} act
 */
export function toggle(label, act, style = '') {
  const input = element('input', {type: 'checkbox', role: 'switch'});
  input.onchange = () => act(input.checked);
  return element('label', {class: `switch ${style}`}, input, label);
}

/** @param {string} id */
export function embeddedText(id) {
  return document.getElementById(id)?.textContent ?? '';
}

/** For fields that take code or values, which a phone must not correct. */
export const EXACT_TYPING = {
  autocapitalize: 'off',
  autocomplete: 'off',
  autocorrect: 'off',
  spellcheck: 'false',
};
