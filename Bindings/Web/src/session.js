import { calls, lend, textAt } from "./engine.js";

/** @typedef {import("../stream-markdown").Outcome} Outcome */
/** @typedef {import("../stream-markdown").Summary} Summary */
/**
 * @typedef {object} Settings
 * @property {[string, string][]} options
 * @property {[string, string][]} [wireOptions] They apply to a provider's bytes.
 * @property {string} [idPrefix] Tells the footnotes of one answer from those of the others on the page.
 * @property {boolean} [readsCiteLinks]
 */

/** @type {Outcome["status"][]} By the engine's numbers. */
const STATUSES = ["ok", "server-error", "bad-input", "cut-off"];

/** Frees the session of an element that was dropped before its answer ended. */
const abandoned = new FinalizationRegistry((/** @type {number} */ handle) => calls.engine_free(handle));

/** One answer in the engine, whose parts must have loaded. */
export class Session {
  /** @type {string[]} Why options were refused. They keep their defaults. */
  refusals = [];
  #handle;
  #readsBytes;

  /**
   * @param {Settings} settings
   * @param {boolean} readsBytes Whether it is to get a provider's bytes, and not only text.
   */
  constructor({ options, wireOptions = [], idPrefix = "answer", readsCiteLinks = false }, readsBytes) {
    this.#readsBytes = readsBytes;
    for (const option of options) this.#set(calls.engine_set, ...option);
    for (const option of readsBytes ? wireOptions : []) this.#set(calls.providers_set, ...option);
    this.#handle = lend(idPrefix, (start) => calls.engine_new(start, Number(readsCiteLinks)));
    abandoned.register(this, this.#handle, this);
  }

  /** When there is more to draw, on the clock of `performance.now`. Infinite while nothing waits. */
  get due() {
    return calls.engine_due(this.#handle);
  }

  /** @returns {Summary} */
  get summary() {
    const summary = JSON.parse(textAt(calls.engine_summary(this.#handle)));
    /** @type {{name: string, id: string | null, json: string}[]} */
    const data = summary.data;
    return { ...summary, data: data.map(({ name, id, json }) => ({ name, id, value: JSON.parse(json) })) };
  }

  /** @returns {Outcome} */
  get outcome() {
    const status = STATUSES[calls.engine_status(this.#handle)];
    return { status, message: textAt(calls.engine_message(this.#handle)), ...this.summary };
  }

  /** @param {string | Uint8Array} data Markdown in whole characters, or any piece of a response. */
  write(data) {
    const call = typeof data === "string" ? calls.engine_write : calls.providers_write;
    lend(data, (start, count) => call(this.#handle, start, count, performance.now()));
  }

  end() {
    (this.#readsBytes ? calls.providers_end : calls.engine_end)(this.#handle, performance.now());
  }

  /** @param {string} message Why the connection broke. */
  fail(message) {
    this.#stopDecoding();
    lend(message, (start) => calls.engine_fail(this.#handle, start, performance.now()));
    calls.engine_end(this.#handle, performance.now());
  }

  cancel() {
    this.#stopDecoding();
    calls.engine_cancel(this.#handle);
  }

  /**
   * @param {number} time Infinity draws all that has arrived.
   * @returns {import("./patches.js").Patch[]}
   */
  draw(time) {
    const lines = textAt(calls.engine_draw(this.#handle, time)).split("\n");
    return lines.slice(0, -1).map((line) => JSON.parse(line));
  }

  free() {
    abandoned.unregister(this);
    calls.engine_free(this.#handle);
  }

  #stopDecoding() {
    if (this.#readsBytes) calls.providers_stop(this.#handle, performance.now());
  }

  /**
   * @param {(name: number, value: number) => number} call
   * @param {string} name
   * @param {string} value
   */
  #set(call, name, value) {
    const refusal = lend(name, (nameStart) => lend(value, (valueStart) => call(nameStart, valueStart)));
    if (refusal !== 0) this.refusals.push(textAt(refusal));
  }
}
