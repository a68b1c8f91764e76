// What every test page has: its errors, and ways to wait.

/** @type {string[]} A breach of the policy is one too. */
const errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
addEventListener("securitypolicyviolation", ({ blockedURI, violatedDirective }) => {
  if (!blockedURI.endsWith("favicon.ico")) errors.push(`${violatedDirective} ${blockedURI}`);
});
console.error = (...values) => errors.push(values.join(" "));

const pause = () => new Promise((resolve) => setTimeout(resolve));

/** @param {() => unknown} isSo */
async function until(isSo) {
  const deadline = performance.now() + 8000;
  while (!isSo()) {
    if (performance.now() > deadline) throw new Error(`never ${isSo} in ${document.body.innerHTML} with ${errors}`);
    await pause();
  }
}

/** @param {object[]} events */
const sse = (events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");

/** A body that a test adds to. */
function pipe() {
  const { readable, writable } = new TransformStream();
  const writer = writable.getWriter();
  writer.closed.catch(() => {});
  const send = (/** @type {string} */ text) => writer.write(new TextEncoder().encode(text));
  return { response: new Response(readable), send, writer };
}

Object.assign(window, { errors, pause, until, sse, pipe });
export {};
