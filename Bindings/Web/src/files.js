// Where the engine's files lie, and how they are read.

/** @typedef {import("../stream-markdown").EnginePart} Part */

// Each address is spelled out, so that a bundler can find the file.
const BESIDE_MODULE = {
  markdown: () => new URL("./markdown.wasm", import.meta.url),
  providers: () => new URL("./providers.wasm", import.meta.url),
  diagrams: () => new URL("./diagrams.wasm", import.meta.url),
};

/** @type {import("../stream-markdown").Configuration["engineURL"]} */
let chosen;

/** @param {import("../stream-markdown").Configuration} configuration */
export function configure({ engineURL }) {
  chosen = engineURL;
}

/** @param {Part} part */
export function addressOf(part) {
  if (typeof chosen === "string" || chosen instanceof URL) return beside(absolute(chosen), part);
  const own = chosen?.[part];
  return own ? absolute(own) : BESIDE_MODULE[part]();
}

/**
 * Undefined unless it is a file of this machine, and Node runs this.
 * @param {URL} address
 * @returns {Uint8Array | undefined}
 */
export function readNow(address) {
  return address.protocol === "file:" ? nodeModule("fs")?.readFileSync(address) : undefined;
}

/** @param {URL} address */
export async function read(address) {
  const bytes = readNow(address);
  if (bytes) return bytes;
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.arrayBuffer();
}

/**
 * A bundler for browsers would refuse an import of it.
 * @param {string} name
 */
function nodeModule(name) {
  return Reflect.get(globalThis, "process")?.getBuiltinModule?.(name);
}

/** @param {string | URL} address */
function absolute(address) {
  return new URL(address, globalThis.document?.baseURI ?? nodeModule("url")?.pathToFileURL("./"));
}

/**
 * @param {URL} address Of the files' folder, or of markdown.wasm under any name.
 * @param {Part} part
 */
function beside(address, part) {
  const isFile = address.pathname.endsWith(".wasm");
  if (isFile && part === "markdown") return address;
  const file = new URL(address);
  file.pathname = address.pathname.replace(isFile ? /\/[^/]*$/ : /\/?$/, `/${part}.wasm`);
  return file;
}
