// Reads the HTML that the renderer writes, which is always well formed, and not the raw tags that `--unsafe` passes.

/** The elements around it may still grow. */
export const OPEN_MARK = "<!--open-->";

// Text is cut after each line, and a long line at a space, so that adding to it does not copy all of it.
const TOKEN = /<[^>]*>|[^<\n]{0,512}\n|[^<\n]{1,512}[^<\s]{0,512}(?<!&[#\w]*|[\uD800-\uDBFF])|[^]/g;
const TAG_NAME = /[^\s</>]+/;
const ATTRIBUTE = /([^\s=]+)="([^"]*)"/g;
const REFERENCE = /&(?:#x([\da-f]+)|#(\d+)|(amp|lt|gt|quot));/gi;
/** @type {Record<string, string>} */
const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"' };

/**
 * Each is a tag or a piece of text.
 * @param {string} html
 * @returns {string[]}
 */
export function tokensOf(html) {
  return html.match(TOKEN) ?? [];
}

/** @param {string} tag */
export function nameOf(tag) {
  return TAG_NAME.exec(tag)?.[0] ?? "span";
}

/** @param {string} tag */
export function attributesOf(tag) {
  return new Map(Array.from(tag.matchAll(ATTRIBUTE), ([, name, value]) => [name, unescaped(value)]));
}

/** @param {string} html */
export function unescaped(html) {
  return html.replace(REFERENCE, (whole, hexadecimal, decimal, name) => {
    if (name) return ENTITIES[name] ?? whole;
    return String.fromCodePoint(hexadecimal ? parseInt(hexadecimal, 16) : Number(decimal));
  });
}

/** @param {string} html */
export function textOf(html) {
  return unescaped(html.replace(/<[^>]*>/g, ""));
}

/** @param {string} text */
export function escaped(text) {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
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
export function byteCount(text) {
  let count = 0;
  for (let index = 0; index < text.length; index += 1) count += byteWidth(text.charCodeAt(index));
  return count;
}

/**
 * The start of the text that takes so many bytes.
 * @param {string} text
 * @param {number} count
 */
export function prefix(text, count) {
  let length = 0;
  for (let left = count; left > 0 && length < text.length; length += 1) left -= byteWidth(text.charCodeAt(length));
  return text.slice(0, length);
}
