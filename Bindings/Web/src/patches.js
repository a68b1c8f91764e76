// Applies the lines of `--to patches` to an element, and changes only the nodes that differ.
//
// Each block's HTML is kept as tokens, and each token knows its node. A patch keeps the tokens before its offset. The
// rest is read again, and takes over the old nodes wherever they are of the same kind. No string is handed to the
// browser as markup, so this also works where Trusted Types are required.

import { Box } from "./box.js";
import { OPEN_MARK, attributesOf, byteCount, escaped, nameOf, prefix, tokensOf, unescaped } from "./markup.js";

/** @typedef {{index: number, id: number, sealed: boolean, keep?: number, html: string}} Entry */
/** @typedef {{received: number, safe: number, final: boolean, count: number, blocks: Entry[]}} Patch */
/**
 * @typedef {object} Observer
 * @property {(element: Element) => void} [addedElement] It is still empty, unless a server has rendered it.
 * @property {(node: Text, start: number) => void} [addedText] The text from `start` is new.
 * @property {(box: Box, wasOpen: boolean) => void} [changed] It is new, or it or its content may differ.
 * @property {(box: Box) => void} [removed]
 */
/**
 * @typedef {object} Token
 * @property {number} start In UTF-8 bytes, as `keep` counts.
 * @property {string} source
 * @property {Box} parent The element that is open before it.
 * @property {Box | Text | null} node Null for an end tag or a mark.
 */
/** @typedef {{source: string, node: Box | Text, isInherited?: boolean}} Spare A node that a token may take over. */

// A browser lays out all the lines of a box anew, so long code goes on in a further box after this many bytes.
const LINE_BOX_SIZE = 1024;
const LINE_BOX = '<span class="lines">';

/** Shows patches as the last children of an element. */
export class PatchedView {
  #root;
  #observer;
  /** @type {Block[]} */
  #blocks = [];

  /**
   * @param {Element} root
   * @param {Observer} [observer]
   */
  constructor(root, observer = {}) {
    this.#root = new Box(root, "", null);
    this.#observer = observer;
  }

  /** All its elements. */
  get boxes() {
    return this.#blocks.flatMap((block) => block.boxes);
  }

  /**
   * @param {Patch} patch
   * @param {ChildNode[]} [inherited] What a server has rendered. The first patch takes its place, and keeps what is alike.
   */
  apply(patch, inherited = []) {
    const spares = sparesFrom(inherited, this.#root);
    for (const block of this.#blocks.splice(patch.count)) block.remove();
    while (this.#blocks.length < patch.count) this.#blocks.push(new Block(this.#root, this.#observer));
    for (const entry of patch.blocks) this.#blocks[entry.index].update(entry.keep ?? 0, entry.html, spares);
    for (const { node } of spares) outerOf(node).remove();
  }
}

/** The nodes of one top-level block. They have no wrapper, so that a page's selectors see the renderer's HTML. */
class Block {
  #root;
  #observer;
  /** Marks the block's place, also while it has no node. */
  #end = new Text();
  /** @type {Token[]} */
  #tokens = [];
  /** @type {Token | null} The one that says which elements are open. */
  #mark = null;
  /** @type {Map<Box, Spare[]>} During an update: each parent's old nodes that are not yet taken, the next last. */
  #spare = new Map();
  /** @type {Set<Box>} During an update. */
  #changed = new Set();

  /**
   * @param {Box} root
   * @param {Observer} observer
   */
  constructor(root, observer) {
    this.#root = root;
    this.#observer = observer;
    root.inner.append(this.#end);
  }

  get boxes() {
    return this.#tokens.flatMap(({ node }) => (node instanceof Box ? [node] : []));
  }

  remove() {
    this.update(0, "", []);
    this.#end.remove();
  }

  /**
   * @param {number} keep
   * @param {string} html
   * @param {Spare[]} inherited The top-level nodes of a server that no earlier block has taken.
   */
  update(keep, html, inherited) {
    this.#changed = new Set(this.#mark?.parent.lineage);
    const first = this.#releaseTokens(keep);
    if (inherited.length > 0) this.#spare.set(this.#root, inherited);
    let start = first?.start ?? 0;
    let parent = first?.parent ?? this.#root;
    for (const box of parent.lineage) this.#changed.add(box);
    const kept = first ? prefix(first.source, keep - start) : "";
    for (const source of tokensOf(kept + html)) {
      parent = this.#read(source, start, parent);
      start += byteCount(source);
    }
    const next = inherited.at(-1);
    if (next) {
      outerOf(next.node).before(this.#end);
      this.#spare.delete(this.#root);
    }
    this.#removeSpares();
    this.#tellOfChanges();
  }

  /**
   * Returns the element that is open after the token.
   * @param {string} source
   * @param {number} start
   * @param {Box} parent
   */
  #read(source, start, parent) {
    if (source.startsWith("</")) return this.#close(source, start, parent);
    if (source !== OPEN_MARK) return this.#add(source, start, parent);
    this.#mark = { start, source, parent, node: null };
    this.#tokens.push(this.#mark);
    return parent;
  }

  /**
   * @param {string} source A start tag or a text.
   * @param {number} start
   * @param {Box} open
   */
  #add(source, start, open) {
    const parent = this.#isFull(open, start) ? this.#addLineBox(start, open) : open;
    const node = this.#place(source, parent);
    const count = this.#tokens.push({ start, source, parent, node });
    if (node instanceof Text || source.endsWith("/>")) return parent;
    const isCode = node.element.localName === "code" && parent.element.localName === "pre";
    node.lineStart = isCode ? start : -1;
    node.html = () => this.#htmlWithin(node, count);
    this.#changed.add(node);
    return node;
  }

  /**
   * @param {string} source An end tag.
   * @param {number} start
   * @param {Box} parent
   */
  #close(source, start, parent) {
    this.#tokens.push({ start, source, parent, node: null });
    // The end of the code also ends its last box of lines.
    const closed = parent.tag === LINE_BOX ? parent.parent : parent;
    return closed?.parent ?? this.#root;
  }

  /**
   * @param {Box} box
   * @param {number} first The index of the token after its start tag.
   */
  #htmlWithin(box, first) {
    let html = "";
    for (let index = first; index < this.#tokens.length; index += 1) {
      const { source, parent } = this.#tokens[index];
      if (parent === box && source.startsWith("</")) break;
      html += source;
    }
    return html;
  }

  /**
   * @param {Box} parent
   * @param {number} start
   */
  #isFull(parent, start) {
    const isLong = parent.lineStart >= 0 && start - parent.lineStart >= LINE_BOX_SIZE;
    return isLong && this.#tokens.at(-1)?.source.endsWith("\n");
  }

  /**
   * Its token takes no bytes, since it is not in the HTML.
   * @param {number} start
   * @param {Box} full
   */
  #addLineBox(start, full) {
    const code = (full.tag === LINE_BOX && full.parent) || full;
    const box = /** @type {Box} */ (this.#place(LINE_BOX, code));
    this.#tokens.push({ start, source: LINE_BOX, parent: code, node: box });
    box.lineStart = start;
    return box;
  }

  /**
   * Makes spares of the token that holds the last kept byte, and of all after it. Returns the first of them.
   * @param {number} keep
   */
  #releaseTokens(keep) {
    let first;
    for (let token = this.#tokens.pop(); token; token = this.#tokens.pop()) {
      first = token;
      if (token === this.#mark) this.#mark = null;
      if (token.node) this.#sparesOf(token.parent).push({ source: token.source, node: token.node });
      if (token.start < keep) break;
    }
    return first;
  }

  /** @param {Box} parent */
  #sparesOf(parent) {
    const spares = this.#spare.get(parent) ?? [];
    this.#spare.set(parent, spares);
    return spares;
  }

  #removeSpares() {
    for (const spares of this.#spare.values()) {
      for (const { node } of spares) {
        outerOf(node).remove();
        if (node instanceof Text) continue;
        this.#changed.delete(node);
        this.#observer.removed?.(node);
      }
    }
    this.#spare.clear();
  }

  #tellOfChanges() {
    const open = this.#mark?.parent.lineage ?? [];
    for (const box of this.#changed) {
      const wasOpen = box.isOpen;
      box.isOpen = open.includes(box);
      this.#observer.changed?.(box, wasOpen);
    }
    this.#changed.clear();
  }

  /**
   * Returns the node for a start tag or a text: the parent's next old one if that fits, or else a new one.
   * @param {string} source
   * @param {Box} parent
   */
  #place(source, parent) {
    const spares = this.#sparesOf(parent);
    const spare = spares.at(-1);
    if (spare && areAlike(spare.source, source)) {
      spares.pop();
      return this.#takeOver(spare, source);
    }
    const node = source.startsWith("<") ? Box.create(source, parent) : new Text(unescaped(source));
    const next = spare ? outerOf(spare.node) : parent === this.#root ? this.#end : null;
    if (next) next.before(outerOf(node));
    else parent.inner.append(outerOf(node));
    if (node instanceof Text) this.#observer.addedText?.(node, 0);
    else this.#observer.addedElement?.(node.element);
    return node;
  }

  /**
   * @param {Spare} spare
   * @param {string} source
   */
  #takeOver({ node, source: before, isInherited }, source) {
    if (node instanceof Text) {
      if (before !== source) this.#revise(node, unescaped(source));
      return node;
    }
    if (node.tag !== source) node.retag(source);
    if (isInherited) {
      this.#spare.set(node, sparesFrom(Array.from(node.element.childNodes), node));
      this.#observer.addedElement?.(node.element);
    }
    return node;
  }

  /**
   * @param {Text} node
   * @param {string} text
   */
  #revise(node, text) {
    // A selection survives in the part that is not replaced.
    const start = commonLength(node.data, text);
    node.replaceData(start, node.length - start, text.slice(start));
    this.#observer.addedText?.(node, start);
  }
}

/** @param {Box | Text} node */
function outerOf(node) {
  return node instanceof Box ? node.outer : node;
}

/**
 * @param {ChildNode[]} nodes They were not made here.
 * @param {Box} parent
 * @returns {Spare[]}
 */
function sparesFrom(nodes, parent) {
  return nodes.reverse().flatMap((node) => {
    if (node instanceof Text) return /** @type {Spare[]} */ ([{ source: escaped(node.data), node }]);
    if (!(node instanceof Element)) return [];
    const attributes = Array.from(node.attributes, ({ name, value }) => ` ${name}="${escaped(value)}"`);
    const source = `<${node.localName}${attributes.join("")}>`;
    return [{ source, node: new Box(node, source, parent), isInherited: true }];
  });
}

/**
 * Whether the node of one token can stand for another.
 * @param {string} left
 * @param {string} right
 */
function areAlike(left, right) {
  if (left === right) return true;
  if (left === LINE_BOX || right === LINE_BOX) return false;
  if (!left.startsWith("<") || !right.startsWith("<")) return left.startsWith("<") === right.startsWith("<");
  // What the reader has typed into one field of a card must not turn up in another.
  const isSameField = attributesOf(left).get("data-input") === attributesOf(right).get("data-input");
  return isSameField && nameOf(left) === nameOf(right);
}

/**
 * @param {string} left
 * @param {string} right
 */
function commonLength(left, right) {
  let length = 0;
  while (length < left.length && left[length] === right[length]) length += 1;
  return length;
}
