import { Engine, Session } from "./engine.js";

/** @typedef {import("../stream-markdown").Outcome} Outcome */

/** @type {Outcome["status"][]} By the engine's numbers. */
const STATUSES = ["ok", "server-error", "bad-input", "cut-off"];
const FIRST_HALF_OF_PAIR = /[\uD800-\uDBFF]/;

/** Plays one answer: holds its input until the engine has loaded, and draws each frame when it is due. */
export class Playback {
  hasEnded = false;
  /** @type {Promise<Outcome>} Settles once the last frame is drawn. */
  outcome;

  #show;
  /** @type {Session | null} */
  #session = null;
  /** @type {((session: Session) => void)[] | null} The calls that wait for the engine. Null once it is too late. */
  #waiting = [];
  #heldHalf = "";
  #hasDrawn = false;
  #isCancelled = false;
  #timer = 0;
  /** @type {(outcome: Outcome) => void} */
  #resolve = () => {};

  /**
   * @param {import("./engine.js").EngineName} engineName
   * @param {[string, string][]} options
   * @param {(patch: import("./patches.js").Patch, isPaced: boolean) => void} show
   */
  constructor(engineName, options, show) {
    this.#show = show;
    const engine = Engine.loaded.get(engineName);
    if (engine) this.#start(engine, options);
    this.outcome = new Promise((resolve, reject) => {
      this.#resolve = resolve;
      if (!engine) Engine.load(engineName).then((loaded) => this.#start(loaded, options)).catch(reject);
    });
  }

  /** @param {string | Uint8Array} data */
  write(data) {
    const whole = typeof data === "string" ? this.#wholeCharacters(data) : data;
    this.#call((session) => {
      session.write(whole);
      // With no pace the text is due at once, and is drawn within this call.
      this.#schedule(session);
    });
  }

  /** Shows all that has arrived, with no pace. */
  catchUp() {
    this.#call((session) => this.#draw(session, Infinity));
  }

  end() {
    if (this.hasEnded) return;
    this.hasEnded = true;
    this.#call((session) => {
      session.write(this.#heldHalf);
      session.end();
      // An answer that is all there before its first frame, as from a history, shows at once.
      this.#draw(session, this.#hasDrawn ? performance.now() : Infinity);
    });
  }

  cancel() {
    this.hasEnded = true;
    this.#call((session) => {
      this.#isCancelled = true;
      session.cancel();
      this.#draw(session, Infinity);
    });
  }

  /** Stops with no further frame, since another answer takes its place. */
  abandon() {
    this.hasEnded = true;
    this.#close({ status: "cancelled", message: "" });
  }

  /**
   * @param {Engine} engine
   * @param {[string, string][]} options
   */
  #start(engine, options) {
    const waiting = this.#waiting;
    if (!waiting) return;
    this.#waiting = null;
    this.#session = new Session(engine, options);
    for (const call of waiting) this.#call(call);
  }

  /** @param {(session: Session) => void} call */
  #call(call) {
    if (this.#session) call(this.#session);
    else this.#waiting?.push(call);
  }

  /**
   * A text that was cut by its length may end in half a surrogate pair, which waits for the other half.
   * @param {string} delta
   */
  #wholeCharacters(delta) {
    const text = this.#heldHalf + delta;
    this.#heldHalf = FIRST_HALF_OF_PAIR.test(text.slice(-1)) ? text.slice(-1) : "";
    return text.slice(0, text.length - this.#heldHalf.length);
  }

  /** @param {Session} session */
  #schedule(session) {
    if (session.due === Infinity) return this.#draw(session, performance.now());
    // Unlike an animation frame, a timer also comes in a hidden tab, so that an answer ends there too.
    this.#timer ||= setTimeout(() => this.#draw(session, performance.now()), Math.ceil(session.due - performance.now()));
  }

  /**
   * @param {Session} session
   * @param {number} time
   */
  #draw(session, time) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const patches = session.draw(time);
    this.#hasDrawn ||= patches.length > 0;
    for (const patch of patches) this.#show(patch, time !== Infinity);
    if (patches.at(-1)?.final) {
      this.#close({ status: this.#isCancelled ? "cancelled" : STATUSES[session.status], message: session.message });
    } else if (session.due !== Infinity) {
      this.#schedule(session);
    }
  }

  /** @param {Outcome} outcome */
  #close(outcome) {
    clearTimeout(this.#timer);
    this.#session?.free();
    this.#session = null;
    this.#waiting = null;
    this.#resolve(outcome);
  }
}
