import { attributesOf, nameOf } from "./markup.js";

/** @type {Record<string, string>} */
const NAMESPACES = { svg: "http://www.w3.org/2000/svg", math: "http://www.w3.org/1998/Math/MathML" };

/** An element of the HTML, and where it stands in the page. A page's renderer may put a node of its own around it. */
export class Box {
  /** Whether more may still be added to it. */
  isOpen = false;
  /** Where it starts in its block's HTML, if it holds lines of code. */
  lineStart = -1;
  /** Gives the HTML within it. */
  html = () => "";

  /**
   * @param {Element} element
   * @param {string} tag
   * @param {Box | null} parent
   */
  constructor(element, tag, parent) {
    this.element = element;
    this.tag = tag;
    this.parent = parent;
    /** @type {ChildNode} What stands for it among its siblings. */
    this.outer = element;
    /** What takes its children. */
    this.inner = element;
  }

  /**
   * @param {string} tag
   * @param {Box} parent
   */
  static create(tag, parent) {
    const name = nameOf(tag);
    const box = new Box(document.createElementNS(NAMESPACES[name] ?? parent.element.namespaceURI, name), "", parent);
    box.retag(tag);
    return box;
  }

  /** It and the boxes around it, less the root. */
  get lineage() {
    const boxes = [];
    for (let box = /** @type {Box} */ (this); box.parent; box = box.parent) boxes.push(box);
    return boxes;
  }

  /**
   * Leaves alone what has not changed, such as `open` on an aside that the reader has closed.
   * @param {string} tag
   */
  retag(tag) {
    const before = attributesOf(this.tag);
    const after = attributesOf(tag);
    for (const name of before.keys()) {
      if (!after.has(name)) this.element.removeAttribute(name);
    }
    for (const [name, value] of after) {
      if (before.get(name) !== value) this.element.setAttribute(name, value);
    }
    this.tag = tag;
  }
}
