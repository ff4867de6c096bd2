// Steps through a run, keeping the code, the memory, the calls and the output together.
import {programListing} from '../code/listing.js';
import {element, errorNote, fill, panel, toggle, waitingNote} from '../dom.js';
import {say} from '../message.js';
import {comparisonView} from './compare.js';
import {stepControls} from './controls.js';
import {memoryView} from './memory.js';
import {predictor} from './predict.js';
import {readRun, stepQuery} from './run.js';
import {callTree} from './tree.js';
/** @import {Engine} from '../engine.js' */
/** @import {Comparison} from '../practice/checking.js' */
/** @import {Run} from './run.js' */

/** A figure wider than this takes room from the code. */
const WIDE_FIGURE = 700;

export class Explorer {
  root = element('div', {class: 'exploring'}, waitingNote(say('Running…')));
  /** @type {Promise<RunView | void> | null} */
  #view = null;
  #record;

  /**
   * @param {Engine} engine
   * @param {Subject} subject
   * @param {ProgramSetup} setup
   * @param {AbortSignal} signal
   */
  constructor(engine, subject, setup, signal) {
    this.#record = async () => {
      const run = readRun(await engine.ask('record', subject));
      if (run.steps.length === 0) throw new Error(run.ending);
      const view = new RunView(this.root, run, setup, (query) =>
        engine.ask('view', {...subject, ...query}),
      );
      // Keys work wherever the focus is, as a presenter's remote needs.
      addEventListener('keydown', (event) => this.root.offsetParent && view.controls.onKey(event), {
        signal,
      });
      return view;
    };
  }

  /**
   * Records the run when it is first wanted, and takes the keyboard's focus.
   * @param {number} [event] Without one, it stays where it is.
   * @param {Comparison} [comparison]
   */
  async open(event, comparison) {
    this.#view ??= this.#record().catch((error) => fill(this.root, errorNote(error)));
    const view = await this.#view;
    view?.open(event, comparison);
  }
}

class RunView {
  #root;
  #run;
  #fetchMemory;
  #listing;
  #memory;
  #tree;
  #predictor;
  #memoryPanel;
  #output = element('pre', {class: 'scrolls', tabindex: 0, 'data-empty': say('nothing yet')});
  #comparison = element('section', {class: 'panel comparison', hidden: true});
  #options = {showsAddresses: false, isUnfolded: false};
  #wanted = 0;
  #isStale = false;
  #isFetching = false;

  /**
   * @param {HTMLElement} root
   * @param {Run} run
   * @param {ProgramSetup} setup
   * @param {(query: Query) => Promise<Memory>} fetchMemory
   */
  constructor(root, run, setup, fetchMemory) {
    this.#root = root;
    this.#run = run;
    this.#fetchMemory = fetchMemory;
    /** @param {number} index */
    const move = (index) => this.#goTo(this.#predictor.allow(this.#wanted, index));
    this.controls = stepControls(run, move);
    this.#listing = programListing(setup);
    this.#memory = memoryView(this.controls.peak);
    this.#tree = callTree(run, move);
    this.#predictor = predictor(run, (index) => {
      this.#goTo(index);
      this.controls.focus();
    });
    const switches = element(
      'div',
      {class: 'switches'},
      setup.canHideAddresses &&
        toggle(say('Addresses'), (isOn) => this.#setOption('showsAddresses', isOn)),
      toggle(say('Unfold'), (isOn) => this.#setOption('isUnfolded', isOn)),
      toggle(say('Predict'), (isOn) => {
        this.#predictor.turn(isOn);
        root.classList.toggle('is-predicting', isOn);
      }),
    );
    this.#memoryPanel = panel(
      say('Memory'),
      'memories',
      switches,
      ...this.#memory.parts,
      this.#memory.zoomButtons,
    );
    const lesser = element(
      'div',
      {class: 'lesser'},
      panel(say('Calls'), 'calls', this.#tree.root),
      panel(say('Output'), 'output', this.#output),
    );
    const steering = element('div', {class: 'steering'}, this.controls.root, this.#predictor.root);
    fill(root, steering, this.#comparison, this.#listing.root, this.#memoryPanel, lesser);
  }

  /**
   * @param {number | undefined} event
   * @param {Comparison | undefined} comparison
   */
  open(event, comparison) {
    const index =
      event === undefined ? this.#wanted : this.#run.steps.findIndex((step) => step.event >= event);
    this.#comparison.hidden = !comparison;
    fill(this.#comparison, ...(comparison ? comparisonView(comparison) : []));
    this.#goTo(index < 0 ? Infinity : index);
    this.controls.focus();
  }

  /**
   * @param {'showsAddresses' | 'isUnfolded'} name
   * @param {boolean} isOn
   */
  #setOption(name, isOn) {
    this.#options[name] = isOn;
    this.#goTo(this.#wanted);
  }

  /** @param {number} index */
  async #draw(index) {
    const options = {...this.#options};
    const {figure, callers, output} = await this.#fetchMemory({
      ...stepQuery(this.#run, index),
      ...options,
    });
    if (figure.beside[0] + figure.beside[2] - figure.left > WIDE_FIGURE)
      this.#root.classList.add('is-wide');
    this.#listing.mark(this.#run.steps[index], callers);
    this.#memory.show(figure, JSON.stringify(options));
    this.#tree.show(index);
    this.#output.textContent = output;
    this.#output.scrollTop = this.#output.scrollHeight;
  }

  /**
   * Steps that a drag passes while the engine is busy are skipped.
   * @param {number} index
   */
  async #goTo(index) {
    this.#wanted = Math.max(0, Math.min(index, this.#run.steps.length - 1));
    this.controls.show(this.#wanted);
    this.#isStale = true;
    if (this.#isFetching) return;
    this.#isFetching = true;
    this.#memoryPanel.setAttribute('aria-busy', 'true');
    while (this.#isStale) {
      this.#isStale = false;
      await this.#draw(this.#wanted).catch((error) => this.#memory.showError(errorNote(error)));
    }
    this.#memoryPanel.setAttribute('aria-busy', 'false');
    this.#isFetching = false;
  }
}
