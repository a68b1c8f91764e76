/**
 * A value outside React, in the form that `useSyncExternalStore` takes. React shows a change before the browser paints.
 * @template Value
 */
export class Store {
  /** @type {Set<() => void>} */
  #listeners = new Set();
  #value;

  /** @param {Value} value */
  constructor(value) {
    this.#value = value;
  }

  get isWatched() {
    return this.#listeners.size > 0;
  }

  get = () => this.#value;

  subscribe = (/** @type {() => void} */ listener) => {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  };

  /** @param {Value} value */
  set(value) {
    this.#value = value;
    for (const listener of this.#listeners) listener();
  }
}
