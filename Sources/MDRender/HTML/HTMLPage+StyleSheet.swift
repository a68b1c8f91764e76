extension HTMLPage {
  /// A light and a dark style for the HTML within an element of the class `answer`.
  public static let styleSheet = """

    :root { color-scheme: light dark; }
    .answer {
      --muted: #5d6670; --line: #d8dde3; --shade: #f4f6f8; --accent: #3b6ea5; --error: #c24545; --good: #2e7d32;
      --warning: #946200; --code: #0f7480; --keyword: #8545a8;
      max-width: 46rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word;
      font: 1rem/1.6 system-ui, sans-serif;
    }
    @media (prefers-color-scheme: dark) {
      .answer {
        --muted: #9ba5b0; --line: #3a414a; --shade: #1e2227; --accent: #7cace4; --error: #e87c7c; --good: #8fc77e;
        --warning: #e0b563; --code: #6cc5c9; --keyword: #c79be3;
      }
    }
    .answer :is(h1, h2, h3, h4, h5, h6) { margin: 1.5em 0 .5em; line-height: 1.25; }
    .answer :is(h1, h2) { padding-bottom: .25em; border-bottom: 1px solid var(--line); }
    .answer :is(h5, h6) { font-size: 1em; }
    .answer h6 { color: var(--muted); }
    .answer a[href], .answer ::marker, .footnote-ref, .footnote-label { color: var(--accent); }
    .answer hr { margin: 1.5em 0; border: 0; border-top: 1px solid var(--line); }
    .answer figure.diagram { margin: 1em 0; overflow-x: auto; }
    @supports (width: attr(width px)) {
      .answer figure.diagram svg { max-width: 100%; min-width: calc(attr(width px) * .8); height: auto; }
    }
    .answer figure.diagram summary { color: var(--muted); font-size: .85em; font-weight: normal; }
    .answer img { max-width: 100%; }
    .answer li > p { margin: .5em 0; }
    .answer ul > li:has(> input) { list-style: none; }
    .answer ul > li > input { margin-inline: -1.4em .2em; }
    .answer :is(code, pre, kbd, .math) { font-family: ui-monospace, Menlo, Consolas, monospace; font-size: .9em; }
    .answer :is(code, kbd) { padding: .1em .3em; border-radius: 4px; background: var(--shade); unicode-bidi: isolate; }
    .answer :is(code, math, .math) { direction: ltr; }
    .answer kbd { border: 1px solid var(--line); }
    .answer pre { padding: .8em 1em; border-radius: 6px; background: var(--shade); overflow-x: auto; line-height: 1.45; }
    .answer pre code { padding: 0; font-size: 1em; }
    .answer table { display: block; margin: 1em 0; border-collapse: collapse; overflow-x: auto; }
    .answer :is(th, td) { padding: .4em .8em; border-bottom: 1px solid var(--line); vertical-align: top; }
    .answer th { border-bottom-width: 2px; }
    .answer th:not([align]) { text-align: start; }
    @media (max-width: 40rem) {
      .answer table:has(> thead th:nth-child(4)) { display: grid; grid-auto-columns: max-content; }
      .answer table:has(> thead th:nth-child(4)) :is(thead, tbody, tr) { display: contents; }
      .answer table:has(> thead th:nth-child(4)) :is(th, td) { max-width: 14em; }
      .answer th { grid-row: 1; }
    }
    .answer :is(blockquote, .aside) { margin: 1em 0; padding: 0 1em; border-inline-start: 3px solid var(--bar, var(--line)); }
    .answer .alert-title { margin-bottom: -.75em; color: var(--bar); font-weight: 600; }
    .alert-note { --bar: var(--accent); }
    .alert-tip { --bar: var(--good); }
    .alert-important { --bar: var(--keyword); }
    .alert-warning { --bar: var(--warning); }
    .alert-caution { --bar: var(--error); }
    .answer :is(.aside, .note) { color: var(--muted); font-size: .92em; }
    .answer .step p { margin: .25em 0; }
    .answer .step > p:first-child::before { content: var(--mark, "○"); margin-inline-end: .5em; color: var(--bar); }
    .answer .step-done { --mark: "✓"; --bar: var(--good); }
    .answer .step-failed { --mark: "✗"; --bar: var(--error); }
    .answer .step-pending { --mark: "→"; }
    .answer .subagent { display: flow-root; padding-inline-start: 1em; border-inline-start: 2px dotted var(--line); }
    .answer :is(summary, .label, dt) { font-weight: 600; }
    .answer details { margin-block: 1em; }
    .answer summary > :is(h1, h2, h3, h4, h5, h6) { display: inline; }
    .answer .label { margin-bottom: -.75em; }
    .answer .panel { margin: 1em 0; padding: 0 1em; border: 1px solid var(--line); border-radius: 8px; }
    .answer :is(.columns, .carousel) { display: flex; gap: 1.5em; overflow-x: auto; }
    .answer :is(.columns, .carousel) > div { flex: 1 0 8em; }
    .answer dl { display: grid; grid-template-columns: auto 1fr; gap: .2em 1em; }
    .answer dd { margin: 0; }
    .answer :is(button, select, label input) { padding: .3em .7em; font: inherit; }
    .answer :is(sub, sup) { line-height: 0; }
    .answer math { font: 1.1em "STIX Two Math", "Cambria Math", "Latin Modern Math", "DejaVu Math TeX Gyre", math; }
    .answer :is(math[display], .math.display) { margin: .7em 0; padding: .2em 0; overflow: auto hidden; }
    .answer .math.display { display: block; white-space: pre; }
    .answer .cancel { background: linear-gradient(to top left, #0000 47%, currentColor 0 53%, #0000 0); }
    .answer .boxed { padding: .25em; border: 1px solid; }
    .answer .aligned mtd { padding-inline: 0; }
    .answer :is(.left mtd, .aligned mtd:nth-child(even)) { text-align: left; text-align: -webkit-left; }
    .answer .aligned mtd:nth-child(odd) { text-align: right; text-align: -webkit-right; }
    .answer summary.step { display: block; font-weight: normal; cursor: pointer; }
    .answer summary.step > p:first-child::after { content: " ▸"; }
    .answer [open] > summary.step > p:first-child::after { content: " ▾"; }
    .answer .speaker { margin: 0; color: var(--muted); font-size: .85em; font-weight: 600; }
    .answer :is(.prompt, .reply) { display: flow-root; margin: 1.5em 0; scroll-margin-top: 1em; }
    .answer .prompt { padding: .7em 1em 0; border-inline-start: 3px solid var(--accent); background: var(--shade); }
    .answer .speaker + * { margin-top: .3em; }
    .answer:has(> .index) { display: flex; flex-direction: column; }
    .answer:has(> .index) > :is(.prompt, .reply) { margin: .75em 0; }
    .answer > .index { order: -1; max-height: 40vh; overflow-y: auto; font-size: .9em; }
    .answer > .index ul { margin: 0; padding: 0; list-style: none; }
    .answer > .index a { display: block; padding: .15em 0; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
    .answer > .index .title { margin-top: .8em; font-weight: 600; }
    @media (min-width: 82rem) {
      .answer > .index { position: fixed; inset: 2rem auto 2rem 1.5rem; width: 15rem; max-height: none; }
    }
    .tok-keyword { color: var(--keyword); }
    .tok-string, .tok-inserted { color: var(--good); }
    .tok-comment { color: var(--muted); font-style: italic; }
    .tok-number { color: var(--warning); }
    .tok-type { color: var(--code); }
    .tok-function, .tok-property { color: var(--accent); }
    .tok-deleted { color: var(--error); }

    """
}
