// The CSS Custom Highlight API, which the oldest TypeScript that checks this does not declare.

declare class Highlight {
  constructor(...ranges: AbstractRange[]);
}

declare namespace CSS {
  const highlights: Map<string, Highlight>;
}
