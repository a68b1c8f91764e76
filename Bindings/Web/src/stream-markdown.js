// The package's main module. stream-markdown.d.ts documents it.

import * as markup from "./markup.js";
import * as options from "./options.js";
import { Playback, report, summaryOf } from "./playback.js";
import { Reading } from "./reading.js";
import { renderNow } from "./render.js";
import { slotOf } from "./slots.js";

export { StreamMarkdownElement } from "./element.js";
export { configure } from "./files.js";
export { PatchedView } from "./patches.js";
export { renderToHTML } from "./render.js";

/** For react.js, which has to share this module's engine. It may change in any release. */
export const internal = { markup, options, Playback, Reading, renderNow, report, slotOf, summaryOf };
