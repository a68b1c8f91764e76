// Applies the lines of `--to patches` to an element, and changes only the nodes that differ.
//
// Each block's HTML is kept as tokens, and each token knows its node. A patch keeps the tokens before its offset. The
// rest is read again, and takes over the old nodes wherever they are of the same kind. No string is handed to the
// browser as markup, so this also works where Trusted Types are required. It reads the HTML that the renderer writes,
// which is always well formed, and not the raw tags that `--unsafe` passes.

/** @typedef {{index: number, id: number, sealed: boolean, keep?: number, html: string}} Entry */
/** @typedef {{received: number, safe: number, final: boolean, count: number, blocks: Entry[]}} Patch */
/**
 * @typedef {object} Observer
 * @property {(element: Element) => void} [addedElement] It is still empty.
 * @property {(node: Text, start: number) => void} [addedText] The text from `start` is new.
 */
/**
 * @typedef {object} Token
 * @property {number} start In UTF-8 bytes, as `keep` counts.
 * @property {string} source
 * @property {Element} parent The element that is open before it.
 * @property {Element | Text | null} node Null for an end tag.
 */

// Text is cut after each line, and a long line at a space, so that adding to it does not copy all of it.
const TOKEN = /<[^>]*>|[^<\n]{0,512}\n|[^<\n]{1,512}[^<\s]{0,512}(?<!&[#\w]*|[\uD800-\uDBFF])|[^]/g;
// A browser lays out all the lines of a box anew, so long code goes on in a further box after this many bytes.
const LINE_BOX_SIZE = 1024;
const LINE_BOX = '<span class="lines">';
const TAG_NAME = /[^\s</>]+/;
const ATTRIBUTE = /([^\s=]+)="([^"]*)"/g;
const REFERENCE = /&(?:#x([\da-f]+)|#(\d+)|(amp|lt|gt|quot));/gi;
/** @type {Record<string, string>} */
const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"' };
/** @type {Record<string, string>} */
const NAMESPACES = { svg: "http://www.w3.org/2000/svg", math: "http://www.w3.org/1998/Math/MathML" };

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
    this.#root = root;
    this.#observer = observer;
  }

  /** @param {Patch} patch */
  apply(patch) {
    for (const block of this.#blocks.splice(patch.count)) block.remove();
    while (this.#blocks.length < patch.count) this.#blocks.push(new Block(this.#root, this.#observer));
    for (const entry of patch.blocks) this.#blocks[entry.index].update(entry.keep ?? 0, entry.html);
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
  /** @type {Map<Element, Token[]>} During an update: each parent's old nodes that are not yet taken, the next last. */
  #spare = new Map();
  /** @type {WeakMap<Element, number>} Where each element starts that holds lines of code. */
  #lineBoxStarts = new WeakMap();

  /**
   * @param {Element} root
   * @param {Observer} observer
   */
  constructor(root, observer) {
    this.#root = root;
    this.#observer = observer;
    root.append(this.#end);
  }

  remove() {
    this.update(0, "");
    this.#end.remove();
  }

  /**
   * @param {number} keep
   * @param {string} html
   */
  update(keep, html) {
    const first = this.#releaseTokens(keep);
    let start = first?.start ?? 0;
    let parent = first?.parent ?? this.#root;
    const kept = first ? prefix(first.source, keep - start) : "";
    for (const source of (kept + html).match(TOKEN) ?? []) {
      parent = source.startsWith("</") ? this.#close(source, start, parent) : this.#add(source, start, parent);
      start += byteCount(source);
    }
    for (const tokens of this.#spare.values()) {
      for (const token of tokens) token.node?.remove();
    }
    this.#spare.clear();
  }

  /**
   * Takes a start tag or a text, and returns the element that is open after it.
   * @param {string} source
   * @param {number} start
   * @param {Element} open
   */
  #add(source, start, open) {
    const parent = this.#isFull(open, start) ? this.#addLineBox(start, open) : open;
    const node = this.#place(source, parent);
    this.#tokens.push({ start, source, parent, node });
    if (node instanceof Text || source.endsWith("/>")) return parent;
    if (node.localName === "code" && parent.localName === "pre") this.#lineBoxStarts.set(node, start);
    return node;
  }

  /**
   * Takes an end tag, and returns the element that is open after it.
   * @param {string} source
   * @param {number} start
   * @param {Element} parent
   */
  #close(source, start, parent) {
    this.#tokens.push({ start, source, parent, node: null });
    if (parent === this.#root) return parent;
    // The end of the code also ends its last box of lines.
    const closed = this.#lineBoxStarts.has(parent) ? parent.closest("code") : parent;
    return closed?.parentElement ?? this.#root;
  }

  /**
   * @param {Element} parent
   * @param {number} start
   */
  #isFull(parent, start) {
    const size = start - (this.#lineBoxStarts.get(parent) ?? start);
    return size >= LINE_BOX_SIZE && this.#tokens.at(-1)?.source.endsWith("\n");
  }

  /**
   * Its token takes no bytes, since it is not in the HTML.
   * @param {number} start
   * @param {Element} full
   */
  #addLineBox(start, full) {
    const code = full.closest("code") ?? full;
    const box = /** @type {Element} */ (this.#place(LINE_BOX, code));
    this.#tokens.push({ start, source: LINE_BOX, parent: code, node: box });
    this.#lineBoxStarts.set(box, start);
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
      if (token.node) this.#sparesOf(token.parent).push(token);
      if (token.start < keep) break;
    }
    return first;
  }

  /** @param {Element} parent */
  #sparesOf(parent) {
    const spares = this.#spare.get(parent) ?? [];
    this.#spare.set(parent, spares);
    return spares;
  }

  /**
   * Returns the node for a start tag or a text: the parent's next old one if that fits, or else a new one.
   * @param {string} source
   * @param {Element} parent
   */
  #place(source, parent) {
    const spares = this.#sparesOf(parent);
    const spare = spares.at(-1);
    if (spare?.node && areAlike(spare.source, source)) {
      spares.pop();
      if (spare.source !== source) this.#revise(spare.node, spare.source, source);
      return spare.node;
    }
    const node = source.startsWith("<") ? createElement(source, parent) : new Text(unescaped(source));
    parent.insertBefore(node, spare?.node ?? (parent === this.#root ? this.#end : null));
    if (node instanceof Text) this.#observer.addedText?.(node, 0);
    else this.#observer.addedElement?.(node);
    return node;
  }

  /**
   * @param {Element | Text} node
   * @param {string} before
   * @param {string} after
   */
  #revise(node, before, after) {
    if (node instanceof Element) return changeAttributes(node, attributesOf(before), attributesOf(after));
    const text = unescaped(after);
    // A selection survives in the part that is not replaced.
    const start = commonLength(node.data, text);
    node.replaceData(start, node.length - start, text.slice(start));
    this.#observer.addedText?.(node, start);
  }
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
 * @param {string} tag
 * @param {Element} parent
 */
function createElement(tag, parent) {
  const name = nameOf(tag);
  const element = document.createElementNS(NAMESPACES[name] ?? parent.namespaceURI, name);
  changeAttributes(element, new Map(), attributesOf(tag));
  return element;
}

/**
 * Leaves alone what has not changed, such as `open` on an aside that the reader has closed.
 * @param {Element} element
 * @param {Map<string, string>} before
 * @param {Map<string, string>} after
 */
function changeAttributes(element, before, after) {
  for (const name of before.keys()) {
    if (!after.has(name)) element.removeAttribute(name);
  }
  for (const [name, value] of after) {
    if (before.get(name) !== value) element.setAttribute(name, value);
  }
}

/** @param {string} tag */
function nameOf(tag) {
  return TAG_NAME.exec(tag)?.[0] ?? "span";
}

/** @param {string} tag */
function attributesOf(tag) {
  return new Map(Array.from(tag.matchAll(ATTRIBUTE), ([, name, value]) => [name, unescaped(value)]));
}

/** @param {string} html */
function unescaped(html) {
  return html.replace(REFERENCE, (whole, hexadecimal, decimal, name) => {
    if (name) return ENTITIES[name] ?? whole;
    return String.fromCodePoint(hexadecimal ? parseInt(hexadecimal, 16) : Number(decimal));
  });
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

/**
 * How many bytes a UTF-16 code unit takes in UTF-8. Each half of a surrogate pair counts for two.
 * @param {number} unit
 */
function byteWidth(unit) {
  if (unit < 0x80) return 1;
  const isSurrogate = (unit & 0xf800) === 0xd800;
  return unit < 0x800 || isSurrogate ? 2 : 3;
}

/** @param {string} text */
function byteCount(text) {
  let count = 0;
  for (let index = 0; index < text.length; index += 1) count += byteWidth(text.charCodeAt(index));
  return count;
}

/**
 * The start of the text that takes so many bytes.
 * @param {string} text
 * @param {number} count
 */
function prefix(text, count) {
  let length = 0;
  for (let left = count; left > 0 && length < text.length; length += 1) left -= byteWidth(text.charCodeAt(length));
  return text.slice(0, length);
}
