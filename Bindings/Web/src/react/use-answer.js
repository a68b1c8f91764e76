import { useSyncExternalStore } from "react";
import { internal } from "../stream-markdown.js";
import { Store } from "./store.js";

const { Playback, Reading, options, summaryOf } = internal;

/** @typedef {import("../../react").Answer} Answer */
/** @typedef {import("../../stream-markdown").Source} Source */

/** Reading the whole answer costs its length, so deltas that come within so many milliseconds are told at once. */
const INTERVAL = 30;
/** @type {Store<Answer>} */
const IDLE = new Store({ ...summaryOf(""), status: "idle", streaming: false, message: "", stop() {} });
/** @type {WeakMap<object, Recording>} By its source, which can be read only once, and by its `stop`. */
const recordings = new WeakMap();

/**
 * @param {Source | null | undefined} source
 * @param {import("../../stream-markdown").Options} [chosen]
 */
export function useAnswer(source, chosen = {}) {
  if (typeof source === "string") throw new TypeError("useAnswer takes a response or an iterable. Markdown takes text");
  if (source && !recordings.has(source)) recordings.set(source, new Recording(source, chosen));
  const store = (source && recordings.get(source)) || IDLE;
  return useSyncExternalStore(store.subscribe, store.get, store.get);
}

/** @param {Answer | undefined} answer */
export function recordingOf(answer) {
  return answer && recordings.get(answer.stop);
}

/** Reads a source while a component watches it, and keeps its pieces for each `Markdown` that shows it. */
class Recording {
  isPlainText = false;

  #source;
  #settings;
  #playback;
  #state;
  /** @type {InstanceType<typeof Reading> | null} */
  #reading = null;
  /** @type {(string | Uint8Array)[]} */
  #pieces = [];
  /** @type {{error?: unknown} | null} */
  #ending = null;
  /** @type {(() => void)[]} The replays that have had all the pieces. */
  #waiting = [];
  #timer = 0;

  /**
   * @param {Source} source
   * @param {import("../../stream-markdown").Options} chosen
   */
  constructor(source, chosen) {
    const all = { ...chosen, reveal: "off", diagrams: "source", highlight: false };
    recordings.set(this.cancel, this);
    this.chosen = chosen;
    this.#source = source;
    this.#settings = options.settingsOf((name) => Reflect.get(all, options.camelCase(name)), {}, "");
    this.#playback = new Playback(this.#settings, { show: () => this.#changed(), showPlain: () => this.#changed() });
    this.#state = new Store(this.#answer({ ...summaryOf(""), status: "streaming", message: "" }));
    this.#playback.outcome.then((outcome) => {
      clearTimeout(this.#timer);
      this.#reading?.stop();
      this.#finish({});
      this.#state.set(this.#answer(outcome));
    });
  }

  get = () => this.#state.get();

  subscribe = (/** @type {() => void} */ listener) => {
    this.#reading ??= new Reading(this.#source, this, this.#settings);
    const unsubscribe = this.#state.subscribe(listener);
    return () => {
      unsubscribe();
      // In strict mode React subscribes again at once.
      setTimeout(() => this.#state.isWatched || this.cancel());
    };
  };

  /** All its pieces, and then the same end. */
  async *replay() {
    for (let index = 0; index < this.#pieces.length || !this.#ending; ) {
      if (index < this.#pieces.length) yield this.#pieces[index++];
      else await new Promise((resolve) => this.#waiting.push(() => resolve(null)));
    }
    if ("error" in this.#ending) throw this.#ending.error;
  }

  /** @param {string | Uint8Array} data */
  write(data) {
    this.#pieces.push(data);
    this.#playback.isPlainText = this.isPlainText;
    this.#playback.write(data);
    this.#wake();
  }

  end() {
    this.#finish({});
    this.#playback.end();
  }

  /** @param {string} message */
  fail(message) {
    this.#finish({ error: this.#reading?.failure?.error });
    this.#playback.fail(message);
  }

  cancel = () => {
    this.#reading?.stop();
    this.#finish({ error: new DOMException("The answer was stopped", "AbortError") });
    this.#playback.cancel();
  };

  /** @param {{error?: unknown}} ending */
  #finish(ending) {
    this.#ending ??= ending;
    this.#wake();
  }

  #wake() {
    for (const wake of this.#waiting.splice(0)) wake();
  }

  #changed() {
    this.#timer ||= setTimeout(() => {
      this.#timer = 0;
      this.#state.set(this.#answer({ ...this.#playback.summary, status: "streaming", message: "" }));
    }, INTERVAL);
  }

  /**
   * @param {Omit<Answer, "streaming" | "stop">} state
   * @returns {Answer}
   */
  #answer(state) {
    return { ...state, streaming: state.status === "streaming", stop: this.cancel };
  }
}
