// A practice page: one exercise or a course of them. The browser's Back and reload keep the place.
import {element, errorNote, fill, linkButton, waitingNote} from '../dom.js';
import {say} from '../message.js';
import {describePoints} from '../prose.js';
import {fingerprint} from '../store/storage.js';
import {courseView} from './course.js';
import {Dealer} from './dealer.js';
import {openProblem} from './problem.js';
/** @import {Engine} from '../engine.js' */
/** @import {Visit} from '../session.js' */
/** @import {Problem} from './dealer.js' */

/**
 * @typedef {object} Whereabouts
 * @property {Problem | null} problem Null for the list of exercises.
 * @property {boolean} [isExploring]
 * @property {import('./checking.js').Comparison} [comparison]
 */

class PracticePage {
  #context;
  /** Whose history entries are ours: this person's, on a page with these exercises. */
  #owner;
  #ending = new AbortController();
  /** @type {{key: string, view: ReturnType<typeof openProblem>} | null} */
  #current = null;

  /**
   * @param {Settings} settings
   * @param {Engine} engine
   * @param {Visit} visit
   */
  constructor(settings, engine, visit) {
    const dealer = new Dealer(engine, settings.parts, visit);
    this.#context = {settings, engine, visit, dealer, go: this.#go.bind(this)};
    this.#owner = fingerprint([visit.student, settings.parts]);
    const {signal} = visit;
    signal.addEventListener('abort', () => this.#ending.abort());
    addEventListener('popstate', () => this.#show(this.#placeInHistory() ?? this.#home()), {
      signal,
    });
  }

  /** @returns {Whereabouts} */
  #home() {
    const {parts} = this.#context.settings;
    return {problem: parts.length > 1 || parts[0].id ? null : {part: 0, draw: 0}};
  }

  /** @returns {Whereabouts | null} */
  #placeInHistory() {
    return history.state?.owner === this.#owner ? history.state.place : null;
  }

  /**
   * @param {'pushState' | 'replaceState'} method
   * @param {Whereabouts} place
   */
  #record(method, place) {
    try {
      history[method]({owner: this.#owner, place}, '');
    } catch {
      // A platform's frame may forbid it. The page's own links still work.
    }
  }

  /** A lone exercise opens at the variant that was last worked on. */
  start() {
    const kept = this.#context.visit.shelf.at('place').read();
    const home = this.#home();
    const isKept = home.problem && kept?.owner === this.#owner;
    const place = this.#placeInHistory() ?? (isKept ? {problem: kept.problem} : home);
    this.#record('replaceState', place);
    return this.#show(place);
  }

  /** @param {Whereabouts} place */
  async #go(place) {
    const {visit} = this.#context;
    if (visit.signal.aborted) return;
    const moves = JSON.stringify(place.problem) !== this.#current?.key;
    this.#record('pushState', place);
    visit.shelf.at('place').write({owner: this.#owner, problem: place.problem});
    await this.#show(place);
    if (!moves) return;
    scrollTo(0, 0);
    document.querySelector('h1')?.focus();
  }

  /** @param {Problem} problem */
  #whereLinks({part, draw}) {
    const back = this.#context.visit.student ? say('Back to mine') : say('Back to the original');
    return [
      draw > 0 && element('span', {}, say('Practice variant {number}', {number: draw})),
      draw > 0 && linkButton(back, () => this.#go({problem: {part, draw: 0}})),
      !this.#home().problem && linkButton(say('All exercises'), () => this.#go({problem: null})),
    ];
  }

  #endProblem() {
    this.#ending.abort();
    this.#ending = new AbortController();
    this.#current = null;
  }

  /** @param {Whereabouts} place */
  async #show(place) {
    const {settings, visit} = this.#context;
    const {problem} = place;
    if (!problem) {
      this.#endProblem();
      visit.setTitle(settings.title);
      for (const slot of [visit.details, visit.tools]) fill(slot);
      fill(
        visit.main,
        courseView(settings, visit, (part) => this.#go({problem: {part, draw: 0}})),
      );
      return;
    }
    const key = JSON.stringify(problem);
    if (this.#current?.key !== key) {
      this.#endProblem();
      this.#current = {key, view: openProblem(this.#context, problem, this.#ending.signal)};
      fill(visit.main, waitingNote(say('Loading…')));
      fill(visit.details, ...this.#whereLinks(problem));
      fill(visit.tools);
    }
    const current = this.#current;
    try {
      const view = await current.view;
      if (current !== this.#current) return;
      if (!view.root.isConnected) {
        visit.setTitle(view.handout.title);
        visit.details.prepend(element('span', {}, describePoints(view.handout.points)));
        fill(visit.tools, view.tools);
        fill(visit.main, view.root);
      }
      view.show(place);
    } catch (error) {
      if (current === this.#current) fill(visit.main, errorNote(error));
    }
  }
}

/**
 * @param {Settings} settings
 * @param {Engine} engine
 * @param {Visit} visit
 */
export const openPractice = (settings, engine, visit) =>
  new PracticePage(settings, engine, visit).start();
