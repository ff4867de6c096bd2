// Asks the WebAssembly, which runs in a worker so that no program can freeze the tab.
import {embeddedText} from './dom.js';

const PATIENCE_SECONDS = 20;

export class Engine {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {{resolve: (reply: any) => void, reject: (error: Error) => void}[]} */
  #waiting = [];
  #timer = 0;
  #workerAddress = URL.createObjectURL(
    new Blob([embeddedText('worker')], {type: 'text/javascript'}),
  );

  /**
   * @param {string} operation One of those in wasm/checker.c.
   * @param {string | null} topic A folded student id, or an edited program; null for the default.
   * @param {{text?: string, number?: number}} [details]
   * @returns {Promise<any>} It rejects with a message for the user.
   */
  ask(operation, topic, {text = '', number = 0} = {}) {
    return new Promise((resolve, reject) => {
      this.#worker ??= this.#start();
      this.#worker.postMessage({operation, topic, text, number});
      if (this.#waiting.push({resolve, reject}) === 1) this.#watch();
    });
  }

  #start() {
    const worker = new Worker(this.#workerAddress);
    worker.postMessage({engine: embeddedText('engine'), pack: embeddedText('pack')});
    worker.onmessage = ({data}) => this.#receive(data);
    worker.onerror = () =>
      this.#giveUp('The simulator could not start here. Download this page and open the file.');
    return worker;
  }

  /** @param {{json: string, crash?: string}} message */
  #receive({json, crash}) {
    if (crash) {
      this.#giveUp(`The simulator stopped, through no fault of yours (${crash}).`);
      return;
    }
    const reply = JSON.parse(json);
    const asker = this.#waiting.shift();
    this.#watch();
    if (reply.error) asker?.reject(new Error(reply.error));
    else asker?.resolve(reply);
  }

  #watch() {
    clearTimeout(this.#timer);
    if (this.#waiting.length === 0) return;
    const message = `The program was stopped after ${PATIENCE_SECONDS} seconds.`;
    this.#timer = setTimeout(() => this.#giveUp(message), PATIENCE_SECONDS * 1000);
  }

  /** @param {string} message */
  #giveUp(message) {
    this.#worker?.terminate();
    this.#worker = null;
    this.#waiting.splice(0).forEach(({reject}) => reject(new Error(message)));
    this.#watch();
  }
}
