// The frame of a practice or hand-in page: who is there, and so whose work may be shown.
import {element, errorNote, fill, linkButton, waitingNote} from './dom.js';
import {pageHeader} from './header.js';
import {identityForm, signOutForm} from './identity.js';
import {say} from './message.js';
import {Shelf} from './store/storage.js';

/**
 * @typedef {object} Visit One person's use of the page.
 * @property {string | null} student
 * @property {Shelf} shelf All of their work on this page.
 * @property {AbortSignal} signal It fires when they leave.
 * @property {HTMLElement} main
 * @property {HTMLElement} details Their part of the header.
 * @property {HTMLElement} tools
 * @property {(title: string) => void} setTitle
 */

/**
 * A practice page knows its student until the tab is closed. A hand-in page always asks.
 * @param {Settings} settings
 */
function tabMemory({mode, name}) {
  const key = `stackgrade/${name}`;
  return {
    read() {
      try {
        return mode === 'practice' ? sessionStorage.getItem(key) || null : null;
      } catch {
        return null;
      }
    },
    /** @param {string | null} student */
    write(student) {
      try {
        if (mode === 'practice') sessionStorage.setItem(key, student ?? '');
      } catch {
        // Then it asks again after a reload.
      }
    },
  };
}

export class Session {
  #settings;
  #open;
  #header;
  #tab;
  #content = element('div', {});
  #prompt = element('div', {});
  #ending = new AbortController();

  /**
   * @param {Settings} settings
   * @param {(visit: Visit) => Promise<void>} open Shows a person's work.
   */
  constructor(settings, open) {
    this.#settings = settings;
    this.#open = open;
    this.#tab = tabMemory(settings);
    this.#header = pageHeader(settings.title);
    this.parts = [this.#header.root, element('main', {}, this.#prompt, this.#content)];
    // Going back to a page that the browser kept alive is opening it again.
    addEventListener('pageshow', ({persisted}) => persisted && this.#greet());
    this.#greet();
  }

  /** @param {string | null} student */
  #shelfOf(student) {
    return new Shelf().at(this.#settings.mode, this.#settings.name, student ?? '');
  }

  #greet() {
    const {mode, student, asksForId} = this.#settings;
    const known = student ?? this.#tab.read();
    const hidesWork = mode === 'handin' && this.#shelfOf(student).holdsAnything();
    if (student ? !hidesWork : known || asksForId !== 'always') return this.#begin(known);
    this.#end();
    this.#ask(identityForm((id) => this.#switchTo(id), null, student));
  }

  #end() {
    this.#ending.abort();
    this.#ending = new AbortController();
    const {title, details, tools} = this.#header;
    title.textContent = document.title = this.#settings.title;
    for (const place of [details, tools, this.#content]) fill(place);
  }

  /** @param {Element | null} form It stands in place of the work, which is still there. */
  #ask(form) {
    fill(this.#prompt, form);
    for (const place of [this.#content, this.#header.details, this.#header.tools]) {
      place.hidden = form !== null;
    }
  }

  #cancel() {
    this.#ask(null);
    this.#header.title.focus();
  }

  /** @param {string} student */
  async #switchTo(student) {
    this.#tab.write(student);
    await this.#begin(student);
    this.#header.title.focus();
  }

  #leave() {
    this.#tab.write(null);
    this.#greet();
  }

  /**
   * @param {Shelf} shelf
   * @param {boolean} erases
   */
  #signOut(shelf, erases) {
    if (erases) shelf.erase();
    // Other tabs hear this, and leave too.
    for (const value of [true, null]) shelf.at('signed out').write(value);
    this.#leave();
  }

  /**
   * @param {string | null} student
   * @param {Shelf} shelf
   */
  #personControls(student, shelf) {
    const cancel = () => this.#cancel();
    const change = () => this.#ask(identityForm((id) => this.#switchTo(id), cancel));
    const signOut = () => this.#ask(signOutForm((erases) => this.#signOut(shelf, erases), cancel));
    return [
      student && element('span', {}, say('For {student}', {student})),
      this.#settings.asksForId &&
        linkButton(student ? say('Change ID') : say('Enter your ID'), change),
      linkButton(say('Sign out'), signOut),
    ];
  }

  /** @param {string | null} student */
  async #begin(student) {
    this.#end();
    this.#ask(null);
    const {signal} = this.#ending;
    const shelf = this.#shelfOf(student);
    shelf.at('signed out').hear(() => this.#leave(), signal);
    // Each visit has places of its own, so one that has ended can show nothing late.
    const main = element('div', {}, waitingNote(say('Loading…')));
    const details = element('span', {class: 'own'});
    const tools = element('div', {});
    fill(this.#content, main);
    fill(this.#header.details, details, ...this.#personControls(student, shelf));
    fill(this.#header.tools, tools);
    /** @param {string} title */
    const setTitle = (title) => {
      if (!signal.aborted) this.#header.title.textContent = document.title = title;
    };
    await this.#open({student, shelf, signal, main, details, tools, setTitle}).catch((error) =>
      fill(main, errorNote(error)),
    );
  }
}
