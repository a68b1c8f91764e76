import { PatchedView } from "./patches.js";
import { readPatches } from "./read.js";

// Puts in the title how many elements were shown and then replaced. In these scenarios none needs to be.
const root = document.querySelector("main") || document.body;
const view = new PatchedView(root);
/** @type {Set<Node>} */
const shown = new Set();

// A headless browser prints the page once it has loaded, and an open frame holds that back until the stream ends.
const hold = document.head.appendChild(document.createElement("iframe")).contentDocument?.open();

readPatches(new URLSearchParams(location.search).get("from") || "", (patch) => {
  view.apply(patch);
  root.querySelectorAll("*").forEach((node) => shown.add(node));
  const lost = [...shown].filter((node) => !node.isConnected).length;
  document.title = `${patch.final && shown.size > 0 ? "final" : "open"}, ${lost} nodes lost`;
}).finally(() => hold?.close());
