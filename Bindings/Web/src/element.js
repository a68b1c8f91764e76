import { addCopyButton, announce, handleClick } from "./controls.js";
import { Engine } from "./engine.js";
import { fadeElement, fadeText, wantsMotion } from "./fade.js";
import { PatchedView } from "./patches.js";
import { Playback } from "./playback.js";

export { PatchedView };

/** The attributes that go to the engine when an answer starts. */
const OPTIONS = "dialect join-lines reasoning tools math diagrams highlight link-hosts image-origins reveal".split(" ");
const RESPONSE_OPTIONS = ["from", "text-at", "first-turn"];
/** React sets these as properties, also before the element is defined. */
const PROPERTIES = /** @type {const} */ (["text", "ended"]);

// A server that renders a page imports this module too, and has no elements.
const Base = globalThis.HTMLElement ?? Object;

/** stream-markdown.d.ts documents its members. */
export class StreamMarkdownElement extends Base {
  #view = new PatchedView(this, {
    addedElement: (element) => this.#decorate(element),
    addedText: (node, start) => this.#isFading && fadeText(node, start),
  });
  /** @type {Playback | null} */
  #playback = null;
  /** @type {string | null} Null for an answer that comes from a response. */
  #text = "";
  /** What the `ended` property was last given. */
  #isTextWhole = false;
  #isFading = false;
  /** @type {ReadableStreamDefaultReader<Uint8Array> | null} */
  #reader = null;

  constructor() {
    super();
    this.addEventListener("click", (click) => handleClick(this, click));
  }

  connectedCallback() {
    for (const name of PROPERTIES.filter((name) => Object.hasOwn(this, name))) {
      const value = this[name];
      delete this[name];
      Object.assign(this, { [name]: value });
    }
  }

  get ready() {
    return Engine.load("markdown").then(() => {});
  }

  get text() {
    return this.#text ?? "";
  }

  set text(text) {
    const whole = String(text ?? "");
    if (whole === this.#text) return;
    const known = this.text;
    const continues = this.#isWriting && whole.startsWith(known);
    const replacesText = !continues && known !== "";
    if (!continues) this.#startText();
    this.write(continues ? whole.slice(known.length) : whole);
    // A text that was corrected must not be typed out again from its start.
    if (replacesText) this.#playback?.catchUp();
    if (this.#isTextWhole) this.end();
  }

  get ended() {
    return this.#playback?.hasEnded ?? this.#isTextWhole;
  }

  set ended(isEnded) {
    this.#isTextWhole = Boolean(isEnded);
    if (this.#isTextWhole && this.#isWriting) this.end();
  }

  /** @param {string} delta */
  write(delta) {
    if (typeof delta !== "string") throw new TypeError("stream-markdown: write takes a string, and read a response");
    const playback = (this.#isWriting && this.#playback) || this.#startText();
    this.#text += delta;
    playback.write(delta);
  }

  end() {
    const playback = this.#playback ?? this.#startText();
    playback.end();
    return playback.outcome;
  }

  cancel() {
    this.#stopReading();
    this.#playback?.cancel();
  }

  /** @param {Response | ReadableStream<Uint8Array>} response */
  async read(response) {
    const body = "getReader" in response ? response : response.body;
    if (!body) throw new TypeError("stream-markdown: the response has no body");
    const reader = body.getReader();
    const playback = this.#start("providers", [...OPTIONS, ...RESPONSE_OPTIONS]);
    this.#text = null;
    this.#reader = reader;
    // The decoder takes a response with its head, and then knows an error page from an answer.
    if ("status" in response && !response.ok) playback.write(`HTTP/1.1 ${response.status}\r\n\r\n`);
    try {
      for (let next = await reader.read(); !next.done; next = await reader.read()) playback.write(next.value);
    } catch (error) {
      playback.cancel();
      throw error;
    }
    playback.end();
    return playback.outcome;
  }

  /** Whether an answer that comes as text is still open. */
  get #isWriting() {
    return this.#text !== null && this.#playback?.hasEnded === false;
  }

  #startText() {
    const playback = this.#start("markdown", OPTIONS);
    this.#text = "";
    return playback;
  }

  /**
   * The old answer stays until the first frame of the new one, which keeps the nodes that they have in common.
   * @param {import("./engine.js").EngineName} engineName
   * @param {string[]} optionNames
   */
  #start(engineName, optionNames) {
    const attributes = Array.from(this.attributes).filter(({ name }) => optionNames.includes(name));
    /** @type {[string, string][]} */
    const options = attributes.map(({ name, value }) => [name, value]);
    const playback = new Playback(engineName, options, this.#show.bind(this));
    this.#stopReading();
    this.#playback?.abandon();
    this.#playback = playback;
    this.setAttribute("aria-busy", "true");
    playback.outcome.then(
      (outcome) => this.#playback === playback && announce(this, "answer-end", outcome),
      (error) => this.#fail(playback, error),
    );
    return playback;
  }

  /**
   * @param {Playback} playback
   * @param {unknown} error Why it could not start.
   */
  #fail(playback, error) {
    if (this.#playback !== playback) return;
    this.#stopReading();
    this.setAttribute("aria-busy", "false");
    reportError(error);
  }

  #stopReading() {
    // A body that has failed already refuses this, and `read` has thrown its error.
    this.#reader?.cancel().catch(() => {});
    this.#reader = null;
  }

  /**
   * @param {import("./patches.js").Patch} patch
   * @param {boolean} isPaced False for an answer that is shown all at once.
   */
  #show(patch, isPaced) {
    this.#isFading = isPaced && this.getAttribute("fade") !== "off" && wantsMotion();
    this.#view.apply(patch);
    if (patch.final) this.setAttribute("aria-busy", "false");
  }

  /** @param {Element} element */
  #decorate(element) {
    if (this.#isFading) fadeElement(element);
    const hasButton = element.localName === "pre" && this.getAttribute("copy") !== "off";
    if (hasButton) addCopyButton(element, this.getAttribute("copy-label") ?? "Copy code");
  }
}

const registry = globalThis.customElements;
if (registry && !registry.get("stream-markdown")) registry.define("stream-markdown", StreamMarkdownElement);
