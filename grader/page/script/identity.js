// The form that asks whose variant to show.
import {EXACT_TYPING, button, element} from './dom.js';
import {foldId} from './fold.js';

/** Other signs could read as markup or a comment on the sheet's `student:` line. */
const PLAIN_ID = /^[\p{L}\p{N}]([\p{L}\p{M}\p{N} _.@+'/-]*[\p{L}\p{M}\p{N}])?$/u;

/**
 * @param {string | null} current
 * @param {(id: string | null) => void} choose
 * @param {boolean} isOptional
 */
export function identityForm(current, choose, isOptional) {
  const field = element('input', {...EXACT_TYPING, id: 'student', maxlength: 100, required: true});
  field.value = current ?? '';
  field.oninput = () => field.setCustomValidity('');
  const form = element(
    'div',
    {class: 'panel identity'},
    element('h2', {}, 'Whose exercise is this?'),
    element('p', {}, 'Your ID picks your version of the program. Use the one your course uses.'),
    element('label', {for: 'student'}, 'Student ID'),
    field,
    element(
      'div',
      {class: 'row'},
      button('Start', start, {class: 'primary'}),
      isOptional && button('Go on without an ID', () => choose(null)),
    ),
  );
  // A platform's frame may forbid forms, so this is none.
  field.onkeydown = (event) => {
    if (event.key === 'Enter' && !event.isComposing) start();
  };

  function start() {
    const id = foldId(field.value);
    if (PLAIN_ID.test(id)) {
      choose(id);
    } else {
      field.setCustomValidity("An ID has letters and digits, and between them . _ - @ + / or '.");
      field.reportValidity();
    }
  }

  return form;
}
