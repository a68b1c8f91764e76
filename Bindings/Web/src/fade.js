// Fades new content in. Text is tinted through CSS highlights, so that it needs no element of its own.

/** The style sheet has a rule for each. */
const STEPS = ["stream-markdown-0", "stream-markdown-1", "stream-markdown-2", "stream-markdown-3"];
const DURATION = 240;
/** What has no text to tint, or a background. */
const BOXES = new Set(["pre", "math", "figure", "section", "hr", "img"]);
/** More than this at once is a whole answer, which needs no entrance. */
const PIECE_LIMIT = 200;

/** @type {{range: StaticRange, time: number}[]} */
let pieces = [];
/** @type {MediaQueryList | undefined} */
let reducedMotion;

export function wantsMotion() {
  reducedMotion ??= matchMedia("(prefers-reduced-motion: reduce)");
  return !reducedMotion.matches;
}

/** @param {Element} element */
export function fadeElement(element) {
  if (BOXES.has(element.localName)) element.animate({ opacity: [0, 1] }, DURATION);
}

/**
 * @param {Text} node
 * @param {number} start
 */
export function fadeText(node, start) {
  if (!("highlights" in CSS) || pieces.length >= PIECE_LIMIT) return;
  if (pieces.length === 0) requestAnimationFrame(tint);
  const range = new StaticRange({ startContainer: node, startOffset: start, endContainer: node, endOffset: node.length });
  pieces.push({ range, time: performance.now() });
}

function tint() {
  const now = performance.now();
  pieces = pieces.filter((piece) => now - piece.time < DURATION);
  /** @type {StaticRange[][]} */
  const ranges = STEPS.map(() => []);
  for (const piece of pieces) ranges[Math.floor(((now - piece.time) / DURATION) * STEPS.length)].push(piece.range);
  STEPS.forEach((name, step) => CSS.highlights.set(name, new Highlight(...ranges[step])));
  if (pieces.length > 0) requestAnimationFrame(tint);
}
