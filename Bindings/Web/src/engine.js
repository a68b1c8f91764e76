// The one WebAssembly engine, which all the answers of a page share. Sources/MDWebEngine is the other side.
//
// markdown.wasm holds its memory. Each other part fills the slots of its table that stand for that part's functions.

import { addressOf, read, readNow } from "./files.js";
import { unicodeTables } from "./unicode.js";

/** @typedef {import("./files.js").Part} Part */
/** @typedef {{memory: WebAssembly.Memory} & Record<string, (...values: number[]) => number>} Exports */

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** @type {Exports} Set once markdown.wasm has loaded. */
export let calls;
/** The name under which the files of one build import from each other. */
let build = "";
/** @type {Set<Part>} */
const loaded = new Set();
/** @type {Map<Part, Promise<void>>} */
const loading = new Map();
/** @type {"none" | "soon" | "missed"} Whether a diagram is arriving, or has had to be written as its source. */
let diagramNeed = "none";

/** @param {Part} part */
export function has(part) {
  return loaded.has(part);
}

/** @param {Part} part */
export function load(part) {
  const promise = loading.get(part) ?? compileAndLink(part);
  loading.set(part, promise);
  // The next answer tries again.
  promise.catch(() => loading.delete(part));
  return promise;
}

/**
 * For a server that cannot wait. It throws unless the part has loaded, or Node can read it.
 * @param {Part} part
 */
export function loadNow(part) {
  if (has(part)) return;
  const bytes = readNow(addressOf(part));
  if (!bytes) throw new Error(`${part}.wasm has not loaded, and is no file of this machine`);
  const module = new WebAssembly.Module(bytes);
  adopt(part, new WebAssembly.Instance(module, importsOf(part, module)));
}

/** What the frames since the last call have lacked. */
export function takeDiagramNeed() {
  const need = diagramNeed;
  diagramNeed = "none";
  return need;
}

/**
 * Calls `use` with the address of a copy of the data, which a zero byte follows.
 * @template Result
 * @param {string | Uint8Array} data
 * @param {(start: number, count: number) => Result} use
 */
export function lend(data, use) {
  const bytes = typeof data === "string" ? encoder.encode(data) : data;
  const start = calls.malloc(bytes.length + 1) >>> 0;
  if (start === 0) throw new RangeError("stream-markdown: out of memory");
  const copy = bytesAt(start, bytes.length + 1);
  copy.set(bytes);
  copy[bytes.length] = 0;
  const result = use(start, bytes.length);
  calls.free(start);
  return result;
}

/** @param {number} start Of a text that ends in a zero byte. */
export function textAt(start) {
  const rest = bytesAt(start);
  return decoder.decode(rest.subarray(0, rest.indexOf(0)));
}

/** @param {Part} part */
async function compileAndLink(part) {
  if (has(part)) return;
  const [module] = await Promise.all([compile(part), part === "markdown" || load("markdown")]);
  const instance = await WebAssembly.instantiate(module, importsOf(part, module)).catch((error) => {
    throw new Error(`${part}.wasm is not of the same version as the other files (${error.message})`);
  });
  if (!has(part)) adopt(part, instance);
}

/** @param {Part} part */
async function compile(part) {
  /** @type {URL | undefined} */
  let address;
  try {
    address = addressOf(part);
    return await WebAssembly.compile(await read(address));
  } catch (error) {
    const cause = /** @type {Error} */ (error).message;
    const file = address ?? `${part}.wasm`;
    throw new Error(`${file} could not be loaded (${cause}); configure({ engineURL }) says where it is`);
  }
}

/**
 * @param {Part} part
 * @param {WebAssembly.Instance} instance
 */
function adopt(part, instance) {
  if (part === "markdown") calls = /** @type {Exports} */ (instance.exports);
  loaded.add(part);
}

/**
 * @param {Part} part
 * @param {WebAssembly.Module} module
 * @returns {WebAssembly.Imports}
 */
function importsOf(part, module) {
  if (part !== "markdown") return { [build]: calls };
  const slots = WebAssembly.Module.imports(module).filter((entry) => entry.module !== "host");
  const refuse = () => {
    throw new Error("stream-markdown: a part of the engine was called before it had loaded");
  };
  build = slots[0].module;
  return { host: hostFunctions(), [build]: Object.fromEntries(slots.map(({ name }) => [name, refuse])) };
}

/** Engine/host.h declares them. */
function hostFunctions() {
  const unicode = unicodeTables();
  return {
    ...unicode,
    /** @type {(scalar: number, start: number) => number} */
    decomposition: (scalar, start) => encoder.encodeInto(unicode.decomposition(scalar), bytesAt(start)).written ?? 0,
    /** @type {(start: number, count: number) => void} */
    fillRandom(start, count) {
      crypto.getRandomValues(bytesAt(start, count));
    },
    /** @param {number} source Zero while the fence is open. */
    drawDiagram(source) {
      if (has("diagrams")) return source && calls.diagrams_draw(source);
      if (diagramNeed !== "missed") diagramNeed = source ? "missed" : "soon";
      return 0;
    },
  };
}

/**
 * Any call may move the memory, so no view of it is kept.
 * @param {number} start
 * @param {number} [count]
 */
function bytesAt(start, count) {
  return new Uint8Array(calls.memory.buffer, start >>> 0, count);
}
