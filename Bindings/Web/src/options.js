// The options' names, and how a property, a prop or an attribute spells a value for the engine.

export const OPTIONS = "dialect join-lines reasoning tools math diagrams highlight link-hosts image-origins reveal"
  .split(" ");
export const WIRE_OPTIONS = "from text-at first-turn".split(" ");
/** Those that the engine does not hear of. */
export const OWN_OPTIONS = ["fade", "copy", "copy-label", "caret"];
export const ALL_OPTIONS = [...OPTIONS, ...WIRE_OPTIONS, ...OWN_OPTIONS];

const SWITCHES = ["join-lines", "highlight", "first-turn", "fade", "copy", "caret"];
/** @type {Record<string, string>} What frameworks make of true and false. */
const SWITCH_VALUES = { "": "on", true: "on", false: "off" };

/** @param {string} name */
export function camelCase(name) {
  return name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
}

/**
 * React 18 writes the prop `linkHosts` as the attribute `linkhosts`.
 * @param {string} name
 */
export function attributeNames(name) {
  return [name, name.replaceAll("-", "")];
}

/**
 * @param {Element} element
 * @param {string} name
 */
export function optionOf(element, name) {
  const [own, joined] = attributeNames(name);
  return spell(name, element.getAttribute(own) ?? element.getAttribute(joined));
}

/**
 * Null for a value that is not given.
 * @param {string} name
 * @param {unknown} value
 */
export function spell(name, value) {
  if (value === null || value === undefined) return null;
  const text = Array.isArray(value) ? value.join(" ") : String(value);
  return SWITCHES.includes(name) && Object.hasOwn(SWITCH_VALUES, text) ? SWITCH_VALUES[text] : text;
}

/**
 * @param {string[]} names
 * @param {(name: string) => unknown} valueOf
 * @returns {[string, string][]} Those that are given.
 */
export function spellAll(names, valueOf) {
  return names.flatMap((name) => {
    const text = spell(name, valueOf(name));
    return text === null ? [] : [[name, text]];
  });
}

/**
 * @param {(name: string) => unknown} valueOf
 * @param {Record<string, unknown>} renderers
 * @param {string} idPrefix
 * @returns {import("./session.js").Settings}
 */
export function settingsOf(valueOf, renderers, idPrefix) {
  const options = spellAll(OPTIONS, valueOf);
  if (renderers["code:mermaid"]) options.push(["diagrams", "source"]);
  const readsCiteLinks = Boolean(renderers.citation ?? renderers.link);
  return { options, wireOptions: spellAll(WIRE_OPTIONS, valueOf), idPrefix, readsCiteLinks };
}
