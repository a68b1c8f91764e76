import { slotOf } from "./slots.js";

/** @typedef {import("./box.js").Box} Box */
/** @typedef {import("../stream-markdown").Rendering<any>} Rendering */
/** @typedef {Record<string, ((info: any) => Rendering | null | undefined) | undefined>} Table */
/** @typedef {{renderer: unknown, tag: string, rendering?: Rendering | null, hasFailed?: boolean}} Use */

/** Puts the nodes of a page's own renderers in the place of the elements that they stand for. */
export class Renderers {
  /** @type {Table} */
  table = {};
  /** @type {Map<Box, Use>} */
  #uses = new Map();

  /**
   * A renderer that throws loses no text: the element shows as it would without one.
   * @param {Box} box It is new, or may have changed.
   */
  update(box) {
    try {
      this.#render(box);
    } catch (error) {
      this.restore(box);
      this.#uses.set(box, { renderer: this.#rendererOf(box), tag: box.tag, hasFailed: true });
      console.error("stream-markdown: a renderer has failed", error);
    }
  }

  /**
   * Gives a box its own element back.
   * @param {Box} box
   */
  restore(box) {
    const rendering = this.#uses.get(box)?.rendering;
    this.#uses.delete(box);
    moveChildren(box, box.element);
    if (box.outer !== box.element) box.outer.replaceWith(box.element);
    box.outer = box.element;
    // What it throws must not leave a patch half applied.
    if (rendering?.destroy) queueMicrotask(() => rendering.destroy?.());
  }

  /** @param {Box} box */
  #rendererOf(box) {
    return this.table[slotOf(box.tag, this.table)?.key ?? ""];
  }

  /** @param {Box} box */
  #render(box) {
    const slot = slotOf(box.tag, this.table);
    const renderer = slot && this.table[slot.key];
    const use = this.#uses.get(box);
    if (!slot || !renderer) return use && this.restore(box);
    const info = slot.describe(() => box.html(), box.isOpen);
    // What it has failed on may have been only half written.
    const deservesRetry = use?.hasFailed && !box.isOpen;
    if (use?.renderer === renderer && !deservesRetry) {
      if (use.rendering?.update) return use.rendering.update(info);
      // With neither content nor a way to update it, a node is made anew, so that it never shows less than there is.
      const staysTrue = use.tag === box.tag && (!use.rendering || use.rendering.content);
      if (staysTrue) return;
    }
    if (use) this.restore(box);
    const rendering = renderer(info);
    this.#uses.set(box, { renderer, tag: box.tag, rendering });
    if (!rendering) return;
    if (!(rendering.node instanceof Element)) throw new TypeError("a renderer returns { node }, with an element");
    box.element.replaceWith(rendering.node);
    box.outer = rendering.node;
    if (!rendering.content) return;
    if (slot.isInline) moveChildren(box, rendering.content);
    else rendering.content.append(box.element);
  }
}

/**
 * @param {Box} box
 * @param {Element} inner
 */
function moveChildren(box, inner) {
  if (box.inner !== inner) inner.append(...Array.from(box.inner.childNodes));
  box.inner = inner;
}
