import { Fragment, createElement, memo, useEffect, useLayoutEffect, useRef, useState, useSyncExternalStore } from "react";
import { internal } from "../stream-markdown.js";
import { usePortals } from "./portals.js";
import { elementOnServer } from "./server.js";
import { recordingOf } from "./use-answer.js";

const { ALL_OPTIONS, camelCase, spellAll } = internal.options;

const EVENTS = { onEnd: "answer-end", onCardAction: "card-action", onLinkClick: "link-click", onCodeCopy: "code-copy" };
const OWN_PROPS = [...ALL_OPTIONS.map(camelCase), ...Object.keys(EVENTS), "children"];
const isOnServer = typeof document === "undefined";
// React 18 warns of a layout effect on a server, where no effect runs.
const useEffectBeforePaint = isOnServer ? useEffect : useLayoutEffect;
/** It makes React leave a server's children alone. It never changes, so React never writes it. */
const LEFT_AS_IT_IS = { dangerouslySetInnerHTML: { __html: "" } };
const neverChanges = () => () => {};

export const Markdown = memo(function Markdown(/** @type {import("../../react").MarkdownProps} */ props) {
  const { text, streaming = false, answer, components = {}, className, ...rest } = props;
  /** @type {import("react").RefObject<import("../../stream-markdown").StreamMarkdownElement>} */
  const ref = useRef(null);
  const isHydrating = useSyncExternalStore(neverChanges, () => false, () => true);
  // Elsewhere React would assign that HTML, which a policy of Trusted Types refuses.
  const [wasHydrated] = useState(isHydrating);
  const { renderers, portals } = usePortals(components);
  const recording = recordingOf(answer);
  const handlers = useRef(props);

  useEffectBeforePaint(() => {
    handlers.current = props;
  });
  useEffectBeforePaint(() => listen(ref.current, handlers), []);
  useEffectBeforePaint(() => {
    if (ref.current) ref.current.renderers = renderers;
  }, [renderers]);
  useEffectBeforePaint(() => {
    if (ref.current && !recording) Object.assign(ref.current, { text, ended: !streaming });
  }, [text, streaming, recording]);
  useEffectBeforePaint(() => {
    // The answer's own status tells of a failure.
    if (recording) ref.current?.read(recording.replay()).catch(() => {});
  }, [recording]);

  const others = Object.entries(rest).filter(([name]) => !OWN_PROPS.includes(name));
  const options = spellAll(ALL_OPTIONS, (name) => Reflect.get(rest, camelCase(name)));
  const attributes = { ...Object.fromEntries([...others, ...options]), class: className };
  const inBrowser = { ...attributes, ...(wasHydrated && LEFT_AS_IT_IS), suppressHydrationWarning: true, ref };
  const element = isOnServer ? elementOnServer(attributes, props) : createElement("stream-markdown", inBrowser);
  return createElement(Fragment, null, element, portals);
});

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
