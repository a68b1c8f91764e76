/**
 * Calls `apply` with each patch that the address sends.
 * @param {string} address
 * @param {(patch: import("./patches.js").Patch) => void} apply
 */
export async function readPatches(address, apply) {
  const response = await fetch(address, { mode: "same-origin" });
  if (!response.ok || !response.body) throw new Error(`${address}: ${response.status}`);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    const lines = (rest + next.value).split("\n");
    rest = lines.pop() || "";
    for (const line of lines) apply(JSON.parse(line));
  }
}
