// The package's React module. react.d.ts documents it.

export { Markdown } from "./markdown.js";
export { useAnswer } from "./use-answer.js";
