// A browser paints every message of a page for each frame of the one that streams, unless it may skip them.
//
// An answer rests only once it has been laid out and is out of view. So the page keeps its height, and what shows is not
// clipped.

/** @type {WeakMap<Element, Set<string>>} */
const statesOf = new WeakMap();
/** @type {IntersectionObserver | undefined} */
let observer;

export class Rest {
  #host;
  #states;

  /** @param {HTMLElement} host */
  constructor(host) {
    this.#host = host;
    this.#states = Reflect.get(host.attachInternals(), "states");
    statesOf.set(host, this.#states);
  }

  allow() {
    observer ??= new IntersectionObserver((entries) => {
      for (const { target, isIntersecting, boundingClientRect } of entries) {
        const isAway = !isIntersecting && boundingClientRect.height > 0;
        statesOf.get(target)?.[isAway ? "add" : "delete"]("resting");
      }
    });
    observer.observe(this.#host);
  }

  end() {
    observer?.unobserve(this.#host);
    this.#states.delete("resting");
  }
}
