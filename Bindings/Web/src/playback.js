import { has, load, takeDiagramNeed } from "./engine.js";
import { Session } from "./session.js";

/** @typedef {import("./session.js").Outcome} Outcome */
/** @typedef {import("./session.js").Settings} Settings */
/**
 * @typedef {object} Screen
 * @property {(patch: import("./patches.js").Patch, isPaced: boolean) => void} show
 * @property {(text: string) => void} [showPlain] Gets all the text so far, while there is no engine.
 * @property {() => boolean} [isPrerendered] Whether it shows a server's HTML, which must not give way to less.
 */

const FIRST_HALF_OF_PAIR = /[\uD800-\uDBFF]/;

/** @param {string} markdown */
export function summaryOf(markdown) {
  const usage = { inputTokens: null, outputTokens: null, cost: null };
  return { markdown, reasoning: "", finishReason: null, usage, toolCalls: [], sources: [], data: [] };
}

/**
 * Plays one answer, and draws each frame when it is due.
 *
 * It keeps the input, and plays all of it again when a part of the engine has come or the settings have changed.
 */
export class Playback {
  /** @type {Promise<Outcome>} Settles once the last frame is drawn. */
  outcome;
  /** Whether its bytes are fit to be read as they are, while there is no engine. */
  isPlainText = false;

  #settings;
  #screen;
  /** @type {(string | Uint8Array)[] | null} Null once it has been abandoned. */
  #inputs = [];
  #readsBytes = false;
  #heldHalf = "";
  /** @type {((session: Session) => void) | null} How the input has ended. */
  #ending = null;
  #isCancelled = false;
  /** @type {Session | null} */
  #session = null;
  /** @type {Set<import("./files.js").Part>} The parts of the engine that it waits for. */
  #awaited = new Set();
  /** @type {Map<import("./files.js").Part, string>} Why a part will not come. */
  #lacks = new Map();
  /** @type {string | undefined} */
  #fault;
  /** The input as text, while there is no session. */
  #plain = { text: "", count: 0, decoder: new TextDecoder() };
  #hasShown = false;
  #hasMissedDiagram = false;
  #isFinal = false;
  #timer = 0;
  /** @type {Outcome | null} */
  #result = null;
  /** @type {(outcome: Outcome) => void} */
  #resolve = () => {};

  /**
   * @param {Settings} settings
   * @param {Screen} screen
   */
  constructor(settings, screen) {
    this.#settings = settings;
    this.#screen = screen;
    this.outcome = new Promise((resolve) => (this.#resolve = resolve));
  }

  get hasEnded() {
    return this.#ending !== null;
  }

  /** @returns {import("./session.js").Summary} */
  get summary() {
    return this.#result ?? this.#session?.summary ?? summaryOf(this.#plain.text);
  }

  /** @param {string | Uint8Array} data Markdown, or any piece of a response. */
  write(data) {
    if (this.hasEnded) return;
    const isText = typeof data === "string";
    const whole = isText ? this.#wholeCharacters(data) : data;
    this.#inputs?.push(whole);
    const isFirstBytes = !isText && !this.#readsBytes;
    this.#readsBytes ||= !isText;
    if (!this.#session || isFirstBytes) return this.#playAll();
    this.#use((session) => {
      session.write(whole);
      // With no pace the text is due at once, and is drawn within this call.
      this.#schedule(session);
    });
  }

  /** Shows all that has arrived, with no pace. */
  catchUp() {
    this.#hasShown = true;
    this.#use((session) => this.#draw(session, Infinity));
  }

  end() {
    const rest = this.#heldHalf;
    this.#finish((session) => {
      if (rest) session.write(rest);
      session.end();
    });
  }

  /** @param {string} message Why the connection broke. */
  fail(message) {
    this.#finish((session) => session.fail(message));
  }

  cancel() {
    if (this.#result) return;
    this.#isCancelled = !this.#isFinal;
    this.#finish((session) => session.cancel());
    this.catchUp();
  }

  /** Stops with no further frame, since another answer takes its place. */
  abandon() {
    this.#close({ ...this.summary, status: "cancelled", message: "" });
    this.#inputs = null;
  }

  /** @param {Settings} settings */
  reconfigure(settings) {
    if (JSON.stringify(settings) === JSON.stringify(this.#settings)) return;
    this.#settings = settings;
    this.#playAll();
  }

  /** @param {(session: Session) => void} ending */
  #finish(ending) {
    if (this.hasEnded) return;
    this.#ending = ending;
    if (!this.#session) return this.#playAll();
    this.#use((session) => {
      ending(session);
      // An answer that is all there before its first frame, as from a history, shows at once.
      this.#draw(session, this.#hasShown ? performance.now() : Infinity);
    });
  }

  /**
   * If the engine fails, as when it runs out of memory, the answer goes on as plain text.
   * @param {(session: Session) => void} action
   */
  #use(action) {
    try {
      if (this.#session) action(this.#session);
    } catch (error) {
      this.#fault = `the engine has failed (${error})`;
      report(this.#fault);
      this.#session = null;
      this.#playAll();
    }
  }

  /** Starts a session with all the input so far, if the engine is there. */
  #playAll() {
    if (!this.#inputs) return;
    this.#free();
    const part = this.#readsBytes ? "providers" : "markdown";
    if (!has(part)) this.#await(part);
    if (!has(part) || this.#fault) return this.#playPlain(this.#fault ?? this.#lacks.get(part));
    if (this.#awaited.has("diagrams") && this.#screen.isPrerendered?.()) return;
    this.#session = new Session(this.#settings, this.#readsBytes);
    this.#isFinal = this.#hasMissedDiagram = false;
    this.#use((session) => {
      for (const refusal of session.refusals) report(refusal);
      for (const input of this.#inputs ?? []) session.write(input);
      this.#ending?.(session);
      // What the reader has seen must not be typed out again.
      if (this.#hasShown || this.hasEnded) this.#draw(session, Infinity);
      else this.#schedule(session);
    });
  }

  /** @param {string | undefined} lack Why the engine will not come, if that is known. */
  #playPlain(lack) {
    const isReadable = !this.#readsBytes || this.isPlainText;
    if (!isReadable && !lack) return;
    const plain = this.#plain;
    for (const input of this.#inputs?.slice(plain.count) ?? []) {
      plain.text += typeof input === "string" ? input : plain.decoder.decode(input, { stream: true });
      plain.count += 1;
    }
    this.#hasShown ||= plain.text !== "";
    this.#screen.showPlain?.(plain.text);
    if (lack && this.hasEnded) this.#close({ ...summaryOf(plain.text), status: "no-engine", message: lack });
  }

  /** @param {import("./files.js").Part} part */
  async #await(part) {
    if (this.#awaited.has(part) || this.#lacks.has(part)) return;
    this.#awaited.add(part);
    try {
      await load(part);
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      this.#lacks.set(part, message);
      report(message);
    }
    this.#awaited.delete(part);
    if (!this.#session || this.#hasMissedDiagram) this.#playAll();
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
    const draw = () => this.#use((current) => this.#draw(current, performance.now()));
    this.#timer ||= setTimeout(draw, Math.ceil(session.due - performance.now()));
  }

  /**
   * @param {Session} session
   * @param {number} time
   */
  #draw(session, time) {
    this.#clearTimer();
    const patches = session.draw(time);
    const need = takeDiagramNeed();
    if (need !== "none") this.#await("diagrams");
    this.#hasMissedDiagram ||= need === "missed";
    const waitsForDiagram = this.#hasMissedDiagram && this.#awaited.has("diagrams");
    if (waitsForDiagram && this.#screen.isPrerendered?.()) return this.#free();
    this.#hasShown ||= patches.some((patch) => patch.count > 0);
    this.#isFinal ||= patches.some((patch) => patch.final);
    for (const patch of patches) {
      this.#screen.show(patch, time !== Infinity);
      // A page's renderer may have started another answer.
      if (this.#session !== session) return;
    }
    if (session.due !== Infinity) this.#schedule(session);
    else if (this.#isFinal && this.#wantsNoMore && !waitsForDiagram) this.#close(this.#outcomeOf(session));
  }

  /** A failure may still follow the end marker, unless only the first turn counts. */
  get #wantsNoMore() {
    return this.hasEnded || this.#settings.wireOptions?.some(([name, value]) => name === "first-turn" && value === "on");
  }

  /**
   * @param {Session} session
   * @returns {Outcome}
   */
  #outcomeOf(session) {
    const outcome = session.outcome;
    const message = [outcome.message, this.#lacks.get("diagrams")].filter(Boolean).join("\n");
    return { ...outcome, message, status: this.#isCancelled ? "cancelled" : outcome.status };
  }

  /** @param {Outcome} outcome */
  #close(outcome) {
    this.#free();
    this.#ending ??= () => {};
    this.#plain = { text: "", count: 0, decoder: this.#plain.decoder };
    this.#result ??= outcome;
    this.#resolve(outcome);
  }

  #clearTimer() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  #free() {
    this.#clearTimer();
    this.#session?.free();
    this.#session = null;
  }
}

/** @type {Set<string>} */
const reported = new Set();

/**
 * An exception would take a framework's whole page down. Each of a history's messages has the same fault.
 * @param {string} message
 */
export function report(message) {
  if (!reported.has(message)) console.error(`stream-markdown: ${message}`);
  reported.add(message);
}
