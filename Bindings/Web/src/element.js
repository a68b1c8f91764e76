import { announce, handleClick } from "./controls.js";
import { load } from "./engine.js";
import { ALL_OPTIONS, attributeNames, camelCase, optionOf, settingsOf, spell } from "./options.js";
import { Playback } from "./playback.js";
import { Reading } from "./reading.js";
import { AnswerView } from "./view.js";

/** A framework may set these before the element is defined. */
const PROPERTIES = [...ALL_OPTIONS.map(camelCase), "renderers", "text", "ended"];

// A server that renders a page imports this module too, and has no elements.
const Base = globalThis.HTMLElement ?? Object;
let elementCount = 0;

/** stream-markdown.d.ts documents its members. */
export class StreamMarkdownElement extends Base {
  static observedAttributes = [...ALL_OPTIONS.flatMap(attributeNames), "text", "ended"];

  #idPrefix = `answer-${(elementCount += 1)}`;
  #view = new AnswerView(this);
  /** @type {Playback | null} */
  #playback = null;
  /** @type {Reading | null} */
  #reading = null;
  /** @type {string | null} Null for an answer that comes from `read`. */
  #text = "";
  /** What the `ended` property was last given. */
  #isTextWhole = false;
  /**
   * What has been set, in any order.
   * @type {{text?: string, ended?: boolean, hasNewSettings?: boolean, hasNewButtons?: boolean} | null}
   */
  #changes = null;

  constructor() {
    super();
    this.addEventListener("click", (click) => handleClick(this, click));
  }

  connectedCallback() {
    for (const name of PROPERTIES.filter((name) => Object.hasOwn(this, name))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
  }

  /**
   * @param {string} name
   * @param {string | null} _
   * @param {string | null} value
   */
  attributeChangedCallback(name, _, value) {
    const mayBeFromServer = this.isConnected && !this.#playback;
    const changes = this.#gather(mayBeFromServer ? afterParsing : queueMicrotask);
    if (name === "text") changes.text = value ?? "";
    else if (name === "ended") changes.ended = value !== null && value !== "false";
    else changes.hasNewSettings = true;
    if (name.startsWith("copy")) changes.hasNewButtons = true;
  }

  get ready() {
    return load("markdown");
  }

  get text() {
    return this.#changes?.text ?? this.#text ?? this.#playback?.summary.markdown ?? "";
  }

  set text(text) {
    this.#gather(queueMicrotask).text = String(text ?? "");
  }

  get ended() {
    return this.#changes?.ended ?? this.#playback?.hasEnded ?? this.#isTextWhole;
  }

  set ended(isEnded) {
    this.#gather(queueMicrotask).ended = Boolean(isEnded);
  }

  get renderers() {
    return this.#view.renderers;
  }

  set renderers(renderers) {
    this.#view.renderers = renderers ?? {};
    this.#gather(queueMicrotask).hasNewSettings = true;
  }

  /** @param {string} delta */
  write(delta) {
    if (typeof delta !== "string") throw new TypeError("stream-markdown: write takes a string, and read a response");
    this.#applyChanges();
    const playback = (this.#isWriting && this.#playback) || this.#start("");
    this.#text += delta;
    playback.write(delta);
  }

  end() {
    this.#applyChanges();
    const playback = this.#playback ?? this.#start("");
    playback.end();
    return playback.outcome;
  }

  cancel() {
    this.#applyChanges();
    this.#reading?.stop();
    this.#playback?.cancel();
  }

  /** @param {import("../stream-markdown").Source} source */
  async read(source) {
    this.#applyChanges();
    const playback = this.#start(null);
    const reading = new Reading(source, playback, this.#settings);
    this.#reading = reading;
    const outcome = await playback.outcome;
    reading.stop();
    if (reading.failure) throw reading.failure.error;
    return outcome;
  }

  /** Whether an answer that comes as text is still open. */
  get #isWriting() {
    return this.#text !== null && this.#playback?.hasEnded === false;
  }

  get #settings() {
    return settingsOf((name) => optionOf(this, name), this.renderers, this.#idPrefix);
  }

  /**
   * A framework sets properties one by one, so they count only once all are set.
   * @param {(apply: () => void) => void} later
   */
  #gather(later) {
    later(() => this.#applyChanges());
    this.#changes ??= {};
    return this.#changes;
  }

  #applyChanges() {
    if (!this.#changes) return;
    const { text, ended, hasNewSettings, hasNewButtons } = this.#changes;
    this.#changes = null;
    if (hasNewButtons) this.#view.updateButtons();
    const wasWhole = this.#isTextWhole;
    this.#isTextWhole = ended ?? wasWhole;
    const reopens = wasWhole && !this.#isTextWhole && this.#text !== null;
    const isNew = text !== undefined && (text !== this.#text || !this.#playback);
    const continues = isNew && this.#isWriting && text.startsWith(this.#text ?? "");
    if (reopens || (isNew && !continues)) return this.#replaceText(text ?? this.#text ?? "");
    if (hasNewSettings) this.#playback?.reconfigure(this.#settings);
    if (continues) this.write(text.slice(this.#text?.length));
    if ((isNew || ended) && this.#isTextWhole && this.#isWriting) this.end();
  }

  /** @param {string} text */
  #replaceText(text) {
    const isCorrection = this.#text !== "" || this.#view.isPrerendered();
    // An element that is emptied has no answer whose end could be told.
    const playback = this.#start(text, text !== "" || !this.#isTextWhole);
    // What the reader has seen must not be typed out again.
    if (isCorrection) playback.catchUp();
    playback.write(text);
    if (this.#isTextWhole) playback.end();
  }

  /**
   * The old answer stays until the first frame of the new one, which keeps the nodes that they have in common.
   * @param {string | null} text
   */
  #start(text, tellsEnd = true) {
    const playback = new Playback(this.#settings, this.#view);
    this.#reading?.stop();
    this.#reading = null;
    this.#playback?.abandon();
    this.#playback = playback;
    this.#text = text;
    this.setAttribute("aria-busy", "true");
    playback.outcome.then((outcome) => {
      if (this.#playback !== playback) return;
      this.setAttribute("aria-busy", "false");
      if (tellsEnd) announce(this, "answer-end", outcome);
    });
    return playback;
  }
}

/**
 * Lets the parser add a server's children, and a framework that hydrates the page look at them first.
 * @param {() => void} apply
 */
function afterParsing(apply) {
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", () => setTimeout(apply));
  else setTimeout(apply);
}

// React 19 drops an attribute that is false, and passes a property as it is.
for (const name of ALL_OPTIONS) {
  Object.defineProperty(StreamMarkdownElement.prototype, camelCase(name), {
    get() {
      return optionOf(this, name);
    },
    set(value) {
      const text = spell(name, value);
      if (text === null) this.removeAttribute(name);
      else this.setAttribute(name, text);
    },
  });
}

const registry = globalThis.customElements;
if (registry && !registry.get("stream-markdown")) registry.define("stream-markdown", StreamMarkdownElement);
