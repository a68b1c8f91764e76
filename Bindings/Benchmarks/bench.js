// What browser.py times. It prepares a renderer with a text, and then plays the deltas that follow.
import "./stream-markdown.js";

const main = document.querySelector("main") ?? document.body;
/** @type {(delta: string) => void} */
let add = () => {};

/** @param {string} text */
function element(text) {
  const answer = document.createElement("stream-markdown");
  // A pace would join the deltas into fewer frames, and hide their cost.
  answer.setAttribute("reveal", "off");
  answer.write(text);
  add = (delta) => answer.write(delta);
  return answer;
}

/** @param {string} text */
function markdownIt(text) {
  const parser = Reflect.get(window, "markdownit")();
  // An element that is given no input does nothing, but has the same styles.
  const answer = document.createElement("stream-markdown");
  let whole = text;
  add = (delta) => {
    whole += delta;
    answer.innerHTML = parser.render(whole);
  };
  add("");
  return answer;
}

/**
 * @param {"element" | "markdownIt"} renderer
 * @param {string} text
 * @param {boolean} isInPage
 */
async function prepare(renderer, text, isInPage) {
  await document.createElement("stream-markdown").ready;
  const answer = { element, markdownIt }[renderer](text);
  main.replaceChildren(isInPage ? answer : "");
  main.getBoundingClientRect();
  // The text's own fade has to end first.
  await new Promise((resolve) => setTimeout(resolve, 300));
  await new Promise(requestAnimationFrame);
}

/** @param {string[]} deltas */
function play(deltas) {
  // The browser counts the time of a timer as script, but not that of a debugger's call.
  return new Promise((resolve) =>
    setTimeout(() => {
      for (const delta of deltas) {
        add(delta);
        main.getBoundingClientRect();
      }
      resolve(null);
    }),
  );
}

Object.assign(window, { prepare, play });
