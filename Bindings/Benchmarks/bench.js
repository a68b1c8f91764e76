// What browser.py times. Each function gives the mean microseconds of the deltas that follow a text.
import "./stream-markdown.js";

const main = document.querySelector("main") ?? document.body;

/**
 * @param {string[]} deltas
 * @param {(delta: string) => void} add
 * @param {boolean} laysOut
 */
function time(deltas, add, laysOut) {
  main.getBoundingClientRect();
  const start = performance.now();
  for (const delta of deltas) {
    add(delta);
    if (laysOut) main.getBoundingClientRect();
  }
  return ((performance.now() - start) * 1000) / deltas.length;
}

/**
 * @param {string} text
 * @param {string[]} deltas
 * @param {boolean} laysOut
 */
async function timeElement(text, deltas, laysOut) {
  const answer = document.createElement("stream-markdown");
  // A pace would join the deltas into fewer frames, and hide their cost.
  answer.setAttribute("reveal", "off");
  main.replaceChildren(answer);
  await answer.ready;
  answer.write(text);
  // The text's own fade has to end first.
  await new Promise((resolve) => setTimeout(resolve, 300));
  const microseconds = time(deltas, (delta) => answer.write(delta), laysOut);
  await answer.end();
  return microseconds;
}

/**
 * @param {string} text
 * @param {string[]} deltas
 */
function timeMarkdownIt(text, deltas) {
  const parser = Reflect.get(window, "markdownit")();
  // An element that is given no input does nothing, but has the same styles.
  const answer = document.createElement("stream-markdown");
  main.replaceChildren(answer);
  let whole = text;
  const add = (/** @type {string} */ delta) => {
    whole += delta;
    answer.innerHTML = parser.render(whole);
  };
  add("");
  return time(deltas, add, true);
}

Object.assign(window, { timeElement, timeMarkdownIt });
