// What `Markdown` holds on a server. A browser's React does not look into it, and the element takes it over.

import * as React from "react";
import { internal } from "../stream-markdown.js";
import { wrapperOf } from "./portals.js";

const { Fragment, Suspense, createElement } = React;
const { markup, renderNow, report, slotOf } = internal;

/** @typedef {import("./portals.js").Components} Components */
/** @typedef {{tag: string, html: string, children: (Tree | string)[], hasSlot: boolean}} Tree */

/** @type {Record<string, string>} React's names for attributes. */
const PROP_NAMES = { class: "className", checked: "defaultChecked" };
const FLAGS = ["checked", "disabled", "open"];

/** The experimental builds of React 18, of which Debian's is one, drop the content of a custom element on a server. */
const dropsContent = React.version.startsWith("18.") && Reflect.has(React, "unstable_Cache");

/**
 * @param {Record<string, unknown>} attributes
 * @param {import("../../react").MarkdownProps} props
 */
export function elementOnServer(attributes, { text, components = {}, ...options }) {
  const all = { ...attributes, "aria-busy": String(options.streaming ?? false) };
  const content = contentOnServer(String(text ?? ""), options, components);
  if (!dropsContent) return createElement("stream-markdown", { ...all, ...content });
  const given = Object.entries(all).filter(([, value]) => ["string", "number"].includes(typeof value));
  const spelled = given.map(([name, value]) => ` ${name}="${markup.escaped(String(value))}"`);
  const opening = `<stream-markdown${spelled.join("")}>`;
  // Within a body the parser ignores the tags of a head, so what they enclose stands in their place.
  const raw = (/** @type {string} */ html) => createElement("head", { dangerouslySetInnerHTML: { __html: html } });
  return createElement(Fragment, null, raw(opening), createElement("head", content), raw("</stream-markdown>"));
}

/**
 * The props that give the element its content.
 * @param {string} text
 * @param {import("../../stream-markdown").RenderOptions} options
 * @param {Components} components
 * @returns {object}
 */
function contentOnServer(text, options, components) {
  let result;
  try {
    result = renderNow(text, options, components);
  } catch (error) {
    report(/** @type {Error} */ (error).message);
    return { children: createElement("div", { className: "plain" }, text) };
  }
  for (const refusal of result.refusals) report(refusal);
  return contentOf(treeOf(result.html, components), components);
}

/**
 * @param {string} html
 * @param {Components} components
 */
function treeOf(html, components) {
  /** @type {Tree[]} The elements that are open. */
  const open = [{ tag: "", html: "", children: [], hasSlot: false }];
  for (const token of markup.tokensOf(html)) {
    if (token.startsWith("</")) open.pop();
    for (const tree of open) tree.html += token;
    if (token.startsWith("</") || token === markup.OPEN_MARK) continue;
    const child = token.startsWith("<") ? { tag: token, html: "", children: [], hasSlot: false } : token;
    open[open.length - 1].children.push(child);
    if (typeof child === "string" || token.endsWith("/>")) continue;
    if (slotOf(token, components)) for (const tree of open) tree.hasSlot = true;
    open.push(child);
  }
  return open[0];
}

/**
 * Only the way down to a component is made of React's elements.
 * @param {Tree} tree
 * @param {Components} components
 */
function contentOf(tree, components) {
  if (!tree.hasSlot) return { dangerouslySetInnerHTML: { __html: tree.html.replaceAll(markup.OPEN_MARK, "") } };
  const isTablePart = /^<t(able|head|body|r)[ >]/.test(tree.tag);
  const children = tree.children.filter((child) => !isTablePart || typeof child !== "string");
  return { children: createElement(Fragment, null, ...children.map((child) => nodeOf(child, components))) };
}

/**
 * @param {Tree | string} tree
 * @param {Components} components
 * @returns {import("react").ReactNode}
 */
function nodeOf(tree, components) {
  if (typeof tree === "string") return markup.unescaped(tree);
  const content = tree.tag.endsWith("/>") ? {} : contentOf(tree, components);
  const element = createElement(markup.nameOf(tree.tag), { ...propsOf(tree.tag), ...content });
  const slot = slotOf(tree.tag, components);
  const component = slot && components[slot.key];
  if (!slot || !component) return element;
  const wrapper = wrapperOf(slot.key);
  const children = createElement(wrapper, { className: "slot", ...(slot.isInline ? content : { children: element }) });
  const info = slot.describe(() => tree.html, tree.html.includes(markup.OPEN_MARK));
  // On a server, this is what catches a component that throws.
  const guarded = createElement(Suspense, { fallback: children }, createElement(component, info, children));
  return createElement(wrapper, { className: "slot" }, guarded);
}

/** @param {string} tag */
function propsOf(tag) {
  const attributes = Array.from(markup.attributesOf(tag));
  return Object.fromEntries(attributes.map(([name, value]) => [PROP_NAMES[name] ?? name, FLAGS.includes(name) || value]));
}
