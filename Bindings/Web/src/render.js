// Renders a whole text to a string, in a page or on a server.

import { load, loadNow, takeDiagramNeed } from "./engine.js";
import { OPEN_MARK } from "./markup.js";
import { OPTIONS, camelCase, settingsOf } from "./options.js";
import { Session } from "./session.js";

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/**
 * @param {string} text
 * @param {import("../stream-markdown").RenderOptions} [options]
 */
export async function renderToHTML(text, options = {}) {
  if (typeof text !== "string") throw new TypeError("stream-markdown: renderToHTML takes a string");
  const known = [...OPTIONS.map(camelCase), "streaming"];
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown) throw new TypeError(`stream-markdown: there is no option '${unknown}'`);
  await load("markdown");
  let result = render(text, options, {});
  if (result.lacksDiagrams) {
    await load("diagrams");
    result = render(text, options, {});
  }
  if (result.refusals.length > 0) throw new TypeError(`stream-markdown: ${result.refusals[0]}`);
  return result.html.replaceAll(OPEN_MARK, "");
}

/**
 * For React on a server, which cannot wait. The HTML keeps its marks of what is open.
 * @param {string} text
 * @param {import("../stream-markdown").RenderOptions} options
 * @param {Record<string, unknown>} renderers
 */
export function renderNow(text, options, renderers) {
  loadNow("markdown");
  const result = render(text, options, renderers);
  if (!result.lacksDiagrams) return result;
  loadNow("diagrams");
  return render(text, options, renderers);
}

/**
 * @param {string} text
 * @param {import("../stream-markdown").RenderOptions} options
 * @param {Record<string, unknown>} renderers
 */
function render(text, options, renderers) {
  const settings = settingsOf((name) => Reflect.get(options, camelCase(name)), renderers, idOf(text));
  const session = new Session(settings, false);
  session.write(text);
  if (!options.streaming) session.end();
  const html = htmlOf(session.draw(Infinity));
  session.free();
  return { html, refusals: session.refusals, lacksDiagrams: takeDiagramNeed() === "missed" };
}

/** @param {import("./patches.js").Patch[]} patches */
function htmlOf(patches) {
  /** @type {string[]} */
  const blocks = [];
  for (const patch of patches) {
    blocks.length = patch.count;
    for (const { index, keep, html } of patch.blocks) {
      blocks[index] = keep ? decoder.decode(encoder.encode(blocks[index]).subarray(0, keep)) + html : html;
    }
  }
  return blocks.join("");
}

/**
 * The same text gives the same HTML, and two texts on a page give their footnotes different ids.
 * @param {string} text
 */
function idOf(text) {
  let hash = 0;
  for (let index = 0; index < text.length; index += 1) hash = (Math.imul(hash, 31) + text.charCodeAt(index)) >>> 0;
  return `text-${hash.toString(36)}`;
}
