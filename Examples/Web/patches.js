// @ts-check

/** @typedef {{index: number, id: number, sealed: boolean, keep?: number, html: string}} Entry */
/** @typedef {{received: number, safe: number, final: boolean, count: number, blocks: Entry[]}} Patch */

/** Applies the lines of `mdstream --to patches` to an element, with one child for each top-level block. */
export class PatchedView {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    /** @type {Uint8Array[]} Each block's HTML in UTF-8, since `keep` counts bytes. */
    this.sources = [];
  }

  /** @param {Patch} patch */
  apply(patch) {
    while (this.root.children.length > patch.count) this.root.children[patch.count].remove();
    while (this.root.children.length < patch.count) this.root.append(document.createElement("div"));
    for (const entry of patch.blocks) {
      const kept = entry.keep ? this.sources[entry.index].subarray(0, entry.keep) : new Uint8Array();
      const added = new TextEncoder().encode(entry.html);
      const source = new Uint8Array(kept.length + added.length);
      source.set(kept);
      source.set(added, kept.length);
      this.sources[entry.index] = source;
      const element = this.root.children[entry.index];
      element.innerHTML = new TextDecoder().decode(source);
      element.classList.toggle("sealed", entry.sealed);
    }
    this.root.setAttribute("aria-busy", String(!patch.final));
  }
}

/**
 * Calls `apply` with each patch that the address sends.
 * @param {string} address
 * @param {(patch: Patch) => void} apply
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
