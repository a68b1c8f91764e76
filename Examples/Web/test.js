// @ts-check
import { PatchedView, readPatches } from "./patches.js";

// Puts in the title whether any node of a sealed block was replaced afterwards.
const root = document.querySelector("main") || document.body;
const view = new PatchedView(root);
/** @type {Set<Node>} */
const sealed = new Set();

// A headless browser prints the page once it has loaded, and an open frame holds that back until the stream ends.
const hold = document.head.appendChild(document.createElement("iframe")).contentDocument?.open();

readPatches(new URLSearchParams(location.search).get("from") || "", (patch) => {
  view.apply(patch);
  root.querySelectorAll(".sealed, .sealed *").forEach((node) => sealed.add(node));
  const touched = [...sealed].filter((node) => !node.isConnected).length;
  document.title = `${patch.final && sealed.size > 0 ? "final" : "open"}, ${touched} sealed blocks touched`;
}).finally(() => hold?.close());
