// Pours a response, a stream or an iterable into an answer.

/** @typedef {import("../stream-markdown").Source} Source */
/**
 * @typedef {object} Sink
 * @property {(data: string | Uint8Array) => void} write
 * @property {() => void} end
 * @property {() => void} cancel
 * @property {(message: string) => void} fail
 * @property {boolean} isPlainText
 */

const PLAIN_TYPE = /^text\/(plain|markdown)/;
const encoder = new TextEncoder();

export class Reading {
  /** @type {{error: unknown} | null} Set if the source has thrown. */
  failure = null;
  #isStopped = false;
  /** @type {(() => unknown) | null} */
  #release = null;

  /**
   * @param {Source} source
   * @param {Sink} sink
   * @param {import("./session.js").Settings} settings
   */
  constructor(source, sink, { wireOptions = [] }) {
    // Text is then a provider's stream too, and not markdown.
    const hasFormat = wireOptions.some(([name]) => name === "from" || name === "text-at");
    this.#pour(source, sink, hasFormat).catch((error) => {
      if (this.#isStopped) return;
      this.failure = { error };
      if (error?.name === "AbortError") sink.cancel();
      else sink.fail(`the response broke off: ${error?.message ?? error}`);
    });
  }

  stop() {
    this.#isStopped = true;
    // A body that has failed already refuses this, and its error has been told.
    Promise.resolve(this.#release?.()).catch(() => {});
    this.#release = null;
  }

  /**
   * @param {Source} promised
   * @param {Sink} sink
   * @param {boolean} hasFormat
   */
  async #pour(promised, sink, hasFormat) {
    const source = await promised;
    const next = this.#open(isResponse(source) ? (source.body ?? new Blob().stream()) : source);
    if (this.#isStopped) return this.stop();
    if (isResponse(source)) {
      sink.isPlainText = source.ok && PLAIN_TYPE.test(source.headers.get("content-type") ?? "");
      // The decoder takes a response with its head, and then knows an error page from an answer.
      sink.write(encoder.encode(source.ok ? "" : `HTTP/1.1 ${source.status}\r\n\r\n`));
    }
    for (let piece = await next(); !piece.done && !this.#isStopped; piece = await next()) {
      if (piece.value !== null && piece.value !== undefined) sink.write(dataOf(piece.value, hasFormat));
    }
    if (!this.#isStopped) sink.end();
  }

  /**
   * @param {ReadableStream | AsyncIterable<unknown>} body
   * @returns {() => Promise<{done?: boolean, value?: unknown}>}
   */
  #open(body) {
    if (body && typeof body === "object" && "getReader" in body) {
      const reader = body.getReader();
      this.#release = () => reader.cancel();
      return () => reader.read();
    }
    const iterator = body?.[Symbol.asyncIterator]?.();
    if (!iterator) throw new TypeError("read takes a response, a stream or an async iterable");
    this.#release = () => iterator.return?.();
    return () => iterator.next();
  }
}

/**
 * @param {Awaited<Source>} source
 * @returns {source is Response}
 */
function isResponse(source) {
  return typeof Reflect.get(Object(source), "ok") === "boolean";
}

/**
 * @param {unknown} piece
 * @param {boolean} hasFormat
 */
function dataOf(piece, hasFormat) {
  if (typeof piece === "string") return hasFormat ? encoder.encode(piece) : piece;
  // It is kept, and its maker may fill the same buffer again.
  if (ArrayBuffer.isView(piece)) return new Uint8Array(piece.buffer, piece.byteOffset, piece.byteLength).slice();
  if (piece instanceof ArrayBuffer) return new Uint8Array(piece).slice();
  // An SDK's chunk is the event that it was parsed from.
  return encoder.encode(`data: ${JSON.stringify(piece)}\n\n`);
}
