// What the tests do inside the page.
import "./watch.js";
import { configure, renderToHTML } from "./stream-markdown.js";

/** @param {Record<string, string>} attributes */
function add(attributes) {
  const answer = document.createElement("stream-markdown");
  for (const [name, value] of Object.entries(attributes)) answer.setAttribute(name, value);
  document.body.replaceChildren(answer);
  return answer;
}

/**
 * Less what the element adds to the command's HTML.
 * @param {Element} answer
 */
function htmlOf(answer) {
  const all = (/** @type {string} */ selector) => Array.from(answer.querySelectorAll(selector));
  const lateLinks = all(answer.querySelector("[data-sources]") ? "a.citation" : "a.citation:not([href])");
  const wrappers = [...all("code > .lines, .footnote-ref > a"), ...lateLinks];
  for (const box of wrappers) box.replaceWith(...Array.from(box.childNodes));
  for (const link of all("a.citation")) link.removeAttribute("class");
  for (const element of all("pre, aside, section, sup")) {
    const added = element.getAttributeNames().filter((name) => /^(data-|id$)/.test(name));
    for (const name of added) element.removeAttribute(name);
  }
  return answer.innerHTML;
}

/**
 * @template {string | Uint8Array} Whole
 * @param {Whole} whole
 * @param {number} size
 */
function pieces(whole, size) {
  const starts = Array.from({ length: Math.ceil(whole.length / size) }, (_, index) => index * size);
  return starts.map((start) => /** @type {Whole} */ (whole.slice(start, start + size)));
}

/**
 * @param {string} text
 * @param {number} size
 */
async function write(text, size) {
  const answer = add({ reveal: "off", copy: "off" });
  await answer.ready;
  for (const piece of pieces(text, size)) answer.write(piece);
  await answer.end();
  return htmlOf(answer);
}

/**
 * @param {number[]} bytes
 * @param {number} size
 */
async function read(bytes, size) {
  const answer = add({ reveal: "off", copy: "off" });
  const body = new ReadableStream({
    start(controller) {
      for (const piece of pieces(Uint8Array.from(bytes), size)) controller.enqueue(piece);
      controller.close();
    },
  });
  const { status, markdown } = await answer.read(new Response(body));
  return { status, markdown, html: htmlOf(answer) };
}

/**
 * Selects the first "word" of a block, lets the block grow, and says what has survived.
 * @param {string} start
 * @param {string} more
 */
async function grow(start, more) {
  const answer = add({ reveal: "off" });
  await answer.ready;
  answer.write(start + more.repeat(100));
  const walker = document.createTreeWalker(answer, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  const chosen = nodes.find((node) => node.nodeValue?.includes("word"));
  const offset = chosen?.nodeValue?.indexOf("word") ?? 0;
  if (chosen) getSelection()?.setBaseAndExtent(chosen, offset, chosen, offset + 4);
  const elements = Array.from(answer.querySelectorAll("*"));
  const observer = new MutationObserver(() => {});
  observer.observe(answer, { subtree: true, childList: true, characterData: true, attributes: true });
  let mostChanges = 0;
  for (const piece of pieces(more.repeat(100), 3)) {
    answer.write(piece);
    mostChanges = Math.max(mostChanges, observer.takeRecords().length);
  }
  await answer.end();
  return { selected: String(getSelection()), lost: elements.filter((node) => !node.isConnected).length, mostChanges };
}

Object.assign(window, { add, write, read, grow, configure, renderToHTML });
