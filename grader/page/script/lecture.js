// A lecture page: the explorer alone, with the program, its call and its input editable.
import {bindField, linesEditor} from './answer/typing.js';
import {codeEditor} from './code/editor.js';
import {
  EXACT_TYPING,
  button,
  element,
  embeddedText,
  errorNote,
  fill,
  isEnter,
  panel,
  waitingNote,
} from './dom.js';
import {EngineError} from './engine.js';
import {Explorer} from './explore/explorer.js';
import {pageHeader} from './header.js';
import {say} from './message.js';
import {Draft} from './store/draft.js';
import {Shelf, fingerprint} from './store/storage.js';
/** @import {Engine} from './engine.js' */

/** @typedef {[call: string, input: string, source: string]} Version */

/** @type {(left: Version, right: Version) => boolean} */
const areSame = (left, right) => left.every((text, i) => text === right[i]);

/**
 * As wasm/topic.c reads it.
 * @param {Version} version
 */
const topicOf = (version) => version.map((text) => text.replaceAll('\x1f', ' ')).join('\x1f');

/**
 * What is typed is always kept, whether it is run, cancelled or set aside for the original.
 * @param {Settings} settings
 * @param {ProgramSetup} setup
 * @param {Version} original
 * @param {Shelf} shelf
 * @param {{run: (version: Version) => void, cancel: () => void}} actions
 */
function workbench(settings, setup, original, shelf, {run, cancel}) {
  const {signal} = new AbortController();
  const drafts = original.map((text, i) => new Draft(shelf.at('draft', i), signal, text));
  const typed = () => /** @type {Version} */ (drafts.map(({text}) => text));
  const call = element('input', {...EXACT_TYPING, placeholder: setup.entry});
  bindField(call, drafts[0]);
  const input = linesEditor(drafts[1], say('Standard input'), {rows: 2});
  const editor = codeEditor(drafts[2], say('Program'), setup.language);
  const problem = element('div', {});
  const aside = shelf.at('set aside');
  const restore = button(say('Restore the original'), () => exchange(original));
  const bringBack = button(say('Bring back my edit'), () => exchange(aside.read()));

  /** @param {Version} version */
  function exchange(version) {
    if (!areSame(typed(), original)) aside.write(typed());
    drafts.forEach((draft, i) => draft.replace(version[i]));
  }

  function update() {
    bringBack.hidden = !aside.read() || areSame(aside.read(), typed());
    editor.mark([]);
  }

  for (const draft of drafts) draft.listen(update);
  update();
  const root = panel(
    say('Edit the program'),
    'workbench',
    problem,
    editor.root,
    element(
      'div',
      {class: 'run-settings'},
      element('label', {}, say('Start with the call'), call),
      element(
        'div',
        {},
        element('span', {'aria-hidden': 'true'}, say('Standard input')),
        input.root,
      ),
    ),
    element(
      'div',
      {class: 'row'},
      button(say('Run'), () => run(typed()), {class: 'primary', title: 'Ctrl+Enter'}),
      button(say('Cancel'), cancel),
      restore,
      bringBack,
    ),
  );
  root.onkeydown = (event) => {
    if (isEnter(event) && (event.ctrlKey || event.metaKey)) run(typed());
  };

  /** @param {unknown} [error] */
  function focus(error) {
    const line = error instanceof EngineError && error.file === settings.name ? error.line : 0;
    fill(problem, error ? errorNote(error) : null);
    editor.mark(line ? [line - 1] : []);
    editor.focus(Math.max(0, line - 1));
  }

  return {root, focus};
}

/**
 * @param {Settings} settings
 * @param {Engine} engine
 * @param {ReturnType<typeof pageHeader>} header
 * @param {HTMLElement} main
 */
async function openLecture(settings, engine, header, main) {
  const {setup, source, input} = await engine.ask('program', {part: 0, topic: null});
  /** @type {Version} An editor has only one sort of line end. */
  const original = [setup.call ?? '', input, source];
  original.forEach((text, i) => (original[i] = text.replace(/\r\n?/g, '\n')));
  // Two pages of one program, as for two lectures, keep their edits apart.
  const identity = fingerprint([location.pathname, embeddedText('pack'), settings.startEvent]);
  const shelf = new Shelf().at('lecture', settings.name, identity);
  const stage = element('div', {});
  const bench = workbench(settings, setup, original, shelf, {run, cancel: () => showBench(false)});
  const editButton = button(say('Edit program'), () => showBench(true));
  let ending = new AbortController();

  /**
   * @param {boolean} isEditing
   * @param {unknown} [error]
   */
  function showBench(isEditing, error) {
    stage.hidden = editButton.hidden = isEditing;
    bench.root.hidden = !isEditing;
    if (isEditing) bench.focus(error);
    else editButton.focus();
  }

  /** @param {Version} version */
  async function run(version) {
    const isOriginal = areSame(version, original);
    const subject = {part: 0, topic: isOriginal ? null : topicOf(version)};
    try {
      const opened = await engine.ask('program', subject);
      ending.abort();
      ending = new AbortController();
      const explorer = new Explorer(engine, subject, opened.setup, ending.signal);
      shelf.at('running').write(isOriginal ? null : version);
      fill(header.details, !isOriginal && element('span', {}, say('Edited')));
      fill(stage, explorer.root);
      showBench(false);
      await explorer.open(isOriginal ? settings.startEvent : 0);
    } catch (error) {
      showBench(true, error);
    }
  }

  bench.root.hidden = true;
  fill(header.tools, editButton);
  fill(main, stage, bench.root);
  await run(shelf.at('running').read() ?? original);
}

/**
 * @param {Settings} settings
 * @param {Engine} engine
 */
export function lecturePage(settings, engine) {
  const header = pageHeader(settings.title);
  const main = element('main', {}, waitingNote(say('Loading…')));
  openLecture(settings, engine, header, main).catch((error) => fill(main, errorNote(error)));
  return [header.root, main];
}
