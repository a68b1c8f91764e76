// The WebAssembly engines, and a session in one. Sources/MDWebEngine/Exports.swift is the other side.

/** @typedef {"markdown" | "providers"} EngineName */
/** @typedef {{memory: WebAssembly.Memory} & Record<string, (...values: number[]) => number>} Exports */

// Each address is spelled out, so that a bundler can find the file.
const ADDRESSES = {
  markdown: () => new URL("./markdown.wasm", import.meta.url),
  providers: () => new URL("./providers.wasm", import.meta.url),
};
const BAD_DESCRIPTOR = () => 8;
/** cmark prints only just before it aborts, and a page has nowhere to print to. */
const NO_FILES = { fd_write: BAD_DESCRIPTOR, fd_seek: BAD_DESCRIPTOR, fd_close: BAD_DESCRIPTOR };
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** One instance, which all the elements of a page share. */
export class Engine {
  /** @type {Map<EngineName, Promise<Engine>>} */
  static #loading = new Map();
  /** @type {Map<EngineName, Engine>} */
  static loaded = new Map();

  /** @param {EngineName} name */
  static load(name) {
    const loading = Engine.#loading.get(name) ?? Engine.#instantiate(name);
    Engine.#loading.set(name, loading);
    return loading;
  }

  /** @param {EngineName} name */
  static async #instantiate(name) {
    /** @type {(start: number, count: number) => void} */
    const fillRandom = (start, count) => {
      crypto.getRandomValues(engine.#bytes(start, count));
    };
    const { instance } = await download(ADDRESSES[name]())
      .then((bytes) => WebAssembly.instantiate(bytes, { host: { fillRandom }, wasi_snapshot_preview1: NO_FILES }))
      .catch((error) => {
        // The next answer tries again.
        Engine.#loading.delete(name);
        throw error;
      });
    const engine = new Engine(/** @type {Exports} */ (instance.exports));
    Engine.loaded.set(name, engine);
    return engine;
  }

  /** @param {Exports} exports */
  constructor(exports) {
    this.exports = exports;
  }

  /**
   * Calls `use` with the address of a copy of the bytes, which a zero byte follows.
   * @template Result
   * @param {Uint8Array} bytes
   * @param {(start: number) => Result} use
   */
  lend(bytes, use) {
    const start = this.exports.malloc(bytes.length + 1) >>> 0;
    if (start === 0) throw new RangeError("stream-markdown: out of memory");
    const copy = this.#bytes(start, bytes.length + 1);
    copy.set(bytes);
    copy[bytes.length] = 0;
    const result = use(start);
    this.exports.free(start);
    return result;
  }

  /** @param {number} start Of a text that ends in a zero byte. */
  text(start) {
    const rest = this.#bytes(start);
    return decoder.decode(rest.subarray(0, rest.indexOf(0)));
  }

  /**
   * Any call may move the memory, so no view of it is kept.
   * @param {number} start
   * @param {number} [count]
   */
  #bytes(start, count) {
    return new Uint8Array(this.exports.memory.buffer, start >>> 0, count);
  }
}

/** @param {URL} address */
async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`stream-markdown: ${address} answered ${response.status}`);
  return response.arrayBuffer();
}

/** Frees the session of an element that was dropped before its answer ended. */
const abandoned = new FinalizationRegistry((/** @type {() => void} */ free) => free());

/** One answer in an engine. */
export class Session {
  #engine;
  #calls;
  #handle;

  /**
   * @param {Engine} engine
   * @param {[string, string][]} options
   */
  constructor(engine, options) {
    this.#engine = engine;
    this.#calls = engine.exports;
    for (const [name, value] of options) this.#set(name, value);
    this.#handle = this.#calls.engine_new();
    abandoned.register(this, this.#calls.engine_free.bind(null, this.#handle), this);
  }

  /** When there is more to draw, on the clock of `performance.now`. Infinite while nothing waits. */
  get due() {
    return this.#calls.engine_due(this.#handle);
  }

  get status() {
    return this.#calls.engine_status(this.#handle);
  }

  get message() {
    return this.#engine.text(this.#calls.engine_message(this.#handle));
  }

  /** @param {string | Uint8Array} data */
  write(data) {
    const bytes = typeof data === "string" ? encoder.encode(data) : data;
    this.#engine.lend(bytes, (start) => this.#calls.engine_write(this.#handle, start, bytes.length, performance.now()));
  }

  end() {
    this.#calls.engine_end(this.#handle, performance.now());
  }

  cancel() {
    this.#calls.engine_cancel(this.#handle);
  }

  /**
   * @param {number} time Infinity draws all that has arrived.
   * @returns {import("./patches.js").Patch[]}
   */
  draw(time) {
    const lines = this.#engine.text(this.#calls.engine_draw(this.#handle, time)).split("\n");
    return lines.slice(0, -1).map((line) => JSON.parse(line));
  }

  free() {
    abandoned.unregister(this);
    this.#calls.engine_free(this.#handle);
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  #set(name, value) {
    const engine = this.#engine;
    const refusal = engine.lend(encoder.encode(name), (nameStart) =>
      engine.lend(encoder.encode(value), (valueStart) => this.#calls.engine_set(nameStart, valueStart)),
    );
    if (refusal !== 0) throw new TypeError(`stream-markdown: ${engine.text(refusal)}`);
  }
}
