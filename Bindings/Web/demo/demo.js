import "./stream-markdown.js";

const answer = document.querySelector("stream-markdown");
const status = document.querySelector("output");

async function replay() {
  status?.replaceChildren();
  await answer?.read(await fetch("demo.sse"));
}

answer?.addEventListener("answer-end", ({ detail }) => status?.replaceChildren(`${detail.status} ${detail.message}`));
document.querySelector("#replay")?.addEventListener("click", replay);
document.querySelector("#stop")?.addEventListener("click", () => answer?.cancel());
replay();
