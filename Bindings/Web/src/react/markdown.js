import { Fragment, createElement, forwardRef, memo } from "react";
import { useEffect, useImperativeHandle, useLayoutEffect, useRef, useState, useSyncExternalStore } from "react";
import { internal } from "../stream-markdown.js";
import { usePortals } from "./portals.js";
import { elementOnServer } from "./server.js";
import { recordingOf } from "./use-answer.js";

const { ALL_OPTIONS, camelCase, spellAll } = internal.options;

const EVENTS = { onEnd: "answer-end", onCardAction: "card-action", onLinkClick: "link-click", onCodeCopy: "code-copy" };
const OWN_PROPS = [...ALL_OPTIONS.map(camelCase), ...Object.keys(EVENTS), "children", "answer"];
const isOnServer = typeof document === "undefined";
// React 18 warns of a layout effect on a server, where no effect runs.
const useEffectBeforePaint = isOnServer ? useEffect : useLayoutEffect;
/** It makes React leave a server's children alone. It never changes, so React never writes it. */
const LEFT_AS_IT_IS = { dangerouslySetInnerHTML: { __html: "" } };
const neverChanges = () => () => {};

/** @typedef {import("../../stream-markdown").StreamMarkdownElement} Element */

export const Markdown = memo(forwardRef(MarkdownElement));

/**
 * @param {import("../../react").MarkdownProps} given
 * @param {import("react").ForwardedRef<Element>} outerRef
 */
function MarkdownElement(given, outerRef) {
  const recording = recordingOf(given.answer);
  // An answer that has been stored and restored has only its markdown.
  const props = { ...recording?.chosen, text: given.answer?.markdown, ...given };
  const { text, streaming = false, components = {}, className, ...rest } = props;
  /** @type {import("react").RefObject<Element>} */
  const ref = useRef(null);
  /** @type {import("react").MutableRefObject<unknown>} */
  const shown = useRef(null);
  const isHydrating = useSyncExternalStore(neverChanges, () => false, () => true);
  // Elsewhere React would assign that HTML, which a policy of Trusted Types refuses.
  const [wasHydrated] = useState(isHydrating);
  const { renderers, portals } = usePortals(components);
  const handlers = useRef(props);

  useEffectBeforePaint(() => {
    handlers.current = props;
  });
  useEffectBeforePaint(() => listen(ref.current, handlers), []);
  useEffectBeforePaint(() => {
    if (ref.current) ref.current.renderers = renderers;
  }, [renderers]);
  useEffectBeforePaint(() => {
    // In strict mode an effect runs twice.
    if (!ref.current || (recording && recording === shown.current)) return;
    shown.current = recording;
    Object.assign(ref.current, recording ? { text: "", ended: false } : { text, ended: !streaming });
    // The answer's own status tells of a failure.
    if (recording) ref.current.read(recording.replay()).catch(() => {});
  }, [text, streaming, recording]);
  useImperativeHandle(outerRef, () => /** @type {Element} */ (ref.current), []);

  const others = Object.entries(rest).filter(([name, value]) => !OWN_PROPS.includes(name) && !isOff(name, value));
  const options = spellAll(ALL_OPTIONS, (name) => Reflect.get(rest, camelCase(name)));
  const attributes = { ...Object.fromEntries([...others, ...options]), class: className };
  const inBrowser = { ...attributes, ...(wasHydrated && LEFT_AS_IT_IS), suppressHydrationWarning: true, ref };
  const element = isOnServer ? elementOnServer(attributes, props) : createElement("stream-markdown", inBrowser);
  return createElement(Fragment, null, element, portals);
}

/**
 * React 18 would write `hidden="false"`, which hides.
 * @param {string} name
 * @param {unknown} value
 */
function isOff(name, value) {
  return value === false && !name.includes("-");
}

/**
 * React 18 passes no event of a custom element on.
 * @param {HTMLElement | null} element
 * @param {{current: object}} handlers
 */
function listen(element, handlers) {
  const listening = new AbortController();
  for (const [prop, type] of Object.entries(EVENTS)) {
    /** @param {Event} event */
    const handle = (event) => Reflect.get(handlers.current, prop)?.(Reflect.get(event, "detail"), event);
    element?.addEventListener(type, handle, { signal: listening.signal });
  }
  return () => listening.abort();
}
