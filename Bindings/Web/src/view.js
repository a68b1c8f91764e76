import { addCopyButton } from "./controls.js";
import { fadeElement, fadeText, wantsMotion } from "./fade.js";
import { attributesOf, escaped, textOf } from "./markup.js";
import { optionOf } from "./options.js";
import { PatchedView } from "./patches.js";
import { Renderers } from "./renderers.js";
import { Rest } from "./resting.js";

/** @typedef {import("./box.js").Box} Box */

const NOTHING = { received: 0, safe: 0, final: false, count: 0, blocks: [] };

/** The children of an element: a server's HTML, plain text, or the engine's patches with their controls. */
export class AnswerView {
  #host;
  #patched;
  #rest;
  #renderers = new Renderers();
  #isFading = false;
  #hasDrawn = false;
  /** @type {HTMLElement | null} */
  #plain = null;
  /** @type {string | null} The text that a server's HTML stands for. */
  #prerenderedText = null;

  /** @param {HTMLElement} host */
  constructor(host) {
    this.#host = host;
    this.#rest = new Rest(host);
    this.#patched = new PatchedView(host, {
      addedElement: (element) => this.#decorate(element),
      addedText: (node, start) => this.#isFading && fadeText(node, start),
      changed: (box, wasOpen) => this.#update(box, wasOpen),
      removed: (box) => this.#renderers.restore(box),
    });
  }

  get renderers() {
    return this.#renderers.table;
  }

  set renderers(table) {
    this.#renderers.table = table;
    for (const box of this.#patched.boxes) this.#renderers.update(box);
  }

  isPrerendered() {
    return this.#inherited.length > 0;
  }

  /**
   * @param {import("./patches.js").Patch} patch
   * @param {boolean} isPaced False for an answer that is shown all at once.
   */
  show(patch, isPaced) {
    const inherited = this.#inherited;
    this.#plain?.remove();
    this.#plain = null;
    this.#hasDrawn = true;
    this.#isFading = isPaced && inherited.length === 0 && this.#isOn("fade") && wantsMotion();
    this.#rest.end();
    this.#patched.apply(patch, inherited);
    if (!patch.final) return;
    this.#rest.allow();
    this.#linkCitations();
    this.#host.setAttribute("aria-busy", "false");
  }

  /** @param {string} text */
  showPlain(text) {
    if (this.isPrerendered()) this.#prerenderedText ??= text;
    const continuesHTML = this.isPrerendered() && text.startsWith(this.#prerenderedText ?? "");
    if (!continuesHTML) {
      this.#patched.apply(NOTHING, this.#inherited);
      this.#hasDrawn = true;
    }
    const rest = continuesHTML ? text.slice(this.#prerenderedText?.length) : text;
    if (rest === "" && !this.#plain) return;
    this.#plain ??= this.#host.appendChild(Object.assign(document.createElement("div"), { className: "plain" }));
    this.#plain.textContent = rest;
  }

  /** Gives each block of code the button that the attributes now ask for. */
  updateButtons() {
    for (const { element } of this.#patched.boxes.filter((box) => box.element.localName === "pre")) {
      element.querySelector(":scope > .copy")?.remove();
      this.#addButton(element);
    }
  }

  /** What the element held before its first frame. A template's indent is no part of that. */
  get #inherited() {
    if (this.#hasDrawn) return [];
    const nodes = Array.from(this.#host.childNodes).filter((node) => node !== this.#plain);
    const first = nodes.findIndex((node) => node instanceof Element || (node instanceof Text && node.data.trim()));
    return first < 0 ? [] : nodes.slice(first);
  }

  /** @param {string} name */
  #isOn(name) {
    return optionOf(this.#host, name) !== "off";
  }

  /** @param {Element} element */
  #decorate(element) {
    if (this.#isFading) fadeElement(element);
    if (element.localName === "pre") this.#addButton(element);
  }

  /** @param {Element} block */
  #addButton(block) {
    if (this.#isOn("copy")) addCopyButton(block, optionOf(this.#host, "copy-label") ?? "Copy code");
  }

  /**
   * @param {Box} box
   * @param {boolean} wasOpen
   */
  #update(box, wasOpen) {
    const hasClosed = wasOpen && !box.isOpen;
    if (hasClosed && box.element.matches("details.aside")) box.element.removeAttribute("open");
    this.#renderers.update(box);
  }

  /** Gives each `[1]` the address of that source. The sources are the last that an answer shows. */
  #linkCitations() {
    const boxes = this.#patched.boxes;
    const list = boxes.find((box) => box.element.hasAttribute("data-sources"));
    if (!list) return;
    const sources = list.html().split("<li>");
    for (const box of boxes.filter(({ tag }) => tag === '<a class="citation">')) {
      const source = sources[Number(textOf(box.html()).slice(1, -1)) || NaN] ?? "";
      const href = attributesOf(/^<a [^>]*>/.exec(source)?.[0] ?? "").get("href");
      if (!href) continue;
      box.retag(`<a class="citation" href="${escaped(href)}" title="${escaped(textOf(source).trim())}">`);
      this.#renderers.update(box);
    }
  }
}
