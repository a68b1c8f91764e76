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

/**
 * Prepares an answer below finished messages, as a chat would show it.
 * @param {string} message
 * @param {number} count
 */
async function prepareHistory(message, count) {
  await prepare("element", message, true);
  const history = Array.from({ length: count }, () => document.createElement("stream-markdown"));
  main.prepend(...history);
  await Promise.all(history.map((answer) => Object.assign(answer, { text: message }).end()));
  await playFrames(Array(30).fill(""));
}

/** @param {string[]} deltas Each gets a frame, which is painted. */
async function playFrames(deltas) {
  for (const delta of deltas) {
    await new Promise(requestAnimationFrame);
    add(delta);
    scrollTo(0, document.body.scrollHeight);
  }
}

Object.assign(window, { prepare, play, prepareHistory, playFrames });
