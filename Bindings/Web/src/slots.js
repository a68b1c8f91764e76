// Which of a page's renderers an element goes to, and what that is told. It reads HTML, so that a server can use it too.

import { attributesOf, nameOf, textOf } from "./markup.js";

/**
 * @typedef {object} Slot
 * @property {string} key The renderer's.
 * @property {boolean} isInline Whether its content is the element's children, and not the element.
 * @property {(html: () => string, open: boolean) => object} describe
 */

/**
 * Null if there is no renderer for the element.
 * @param {string} tag
 * @param {Record<string, unknown>} renderers
 * @returns {Slot | null}
 */
export function slotOf(tag, renderers) {
  const name = nameOf(tag);
  const kind = Object.hasOwn(KINDS, name) ? KINDS[name](attributesOf(tag)) : null;
  const key = kind?.keys.find((key) => renderers[key]);
  if (!kind || !key) return null;
  /** @type {Slot["describe"]} */
  const describe = (html, open) => ({
    ...kind.facts(html, key),
    open,
    // It costs its length, so only a renderer that reads it pays.
    get text() {
      return textOf(html());
    },
  });
  return { key, isInline: name === "a", describe };
}

/** @typedef {{keys: string[], facts: (html: () => string, key: string) => object} | null} Kind */

/** @type {Record<string, (attributes: Map<string, string>) => Kind>} By the element's name. */
const KINDS = {
  pre(attributes) {
    if (attributes.get("class") === "markup") return null;
    const [, language, meta] = /^(\S*)\s*(.*)$/s.exec(attributes.get("data-info") ?? "") ?? [];
    const keys = [`code:${language.toLowerCase()}`, `code:${attributes.get("data-language")}`, "code"];
    return { keys, facts: () => ({ language, meta }) };
  },

  a(attributes) {
    const href = attributes.get("href") ?? null;
    const link = { href, title: attributes.get("title") ?? "" };
    if (attributes.get("class") !== "citation") return { keys: ["link"], facts: () => link };
    const leadsAway = href !== null && !href.startsWith("#");
    return {
      keys: leadsAway ? ["citation", "link"] : ["citation"],
      facts: (html, key) => (key === "link" ? link : { ...link, label: labelOf(href, textOf(html())) }),
    };
  },

  table: () => ({ keys: ["table"], facts: (html) => ({ rows: () => rowsOf(html()) }) }),

  aside(attributes) {
    if (!attributes.has("data-call")) return null;
    const call = {
      id: attributes.get("data-call"),
      name: attributes.get("data-name"),
      arguments: attributes.get("data-arguments") ?? null,
      result: attributes.get("data-result") ?? null,
      // A plan with items still to do is a call that has worked.
      state: attributes.get("class")?.split("step-")[1].replace("open", "done"),
    };
    return { keys: ["toolCall"], facts: () => call };
  },

  section: (attributes) =>
    attributes.has("data-panel") ? { keys: ["card"], facts: () => ({ id: attributes.get("data-panel") }) } : null,
};

/**
 * @param {string | null} href
 * @param {string} text
 */
function labelOf(href, text) {
  return href?.startsWith("cite:") ? href.slice("cite:".length) : text.replace(/^\[|\]$/g, "");
}

/** @param {string} html */
function rowsOf(html) {
  const cellsOf = (/** @type {string} */ row) => row.match(/<t[hd][ >].*?<\/t[hd]>/gs) ?? [];
  return html.split("<tr>").slice(1).map((row) => cellsOf(row).map((cell) => textOf(cell.replaceAll("<br />", ""))));
}
