import { PatchedView } from "./patches.js";
import { readPatches } from "./read.js";

const root = document.querySelector("main") || document.body;
const view = new PatchedView(root);
const address = new URLSearchParams(location.search).get("from") || "/patches/slow";

// A card's button does nothing by itself. What it means is up to the page.
root.addEventListener("click", (event) => {
  if (event.target instanceof HTMLButtonElement) console.log("action", { ...event.target.dataset });
});

readPatches(address, (patch) => {
  view.apply(patch);
  root.setAttribute("aria-busy", String(!patch.final));
}).catch((error) => root.append(String(error)));
