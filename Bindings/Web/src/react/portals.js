// Renders a page's components into the nodes that the element leaves for them.

import { Component, createElement, memo, useCallback, useMemo, useSyncExternalStore } from "react";
import { createPortal } from "react-dom";
import { Store } from "./store.js";

/** @typedef {Record<string, import("react").ComponentType<any> | undefined>} Components */
/** @typedef {{id: number, key: string, node: Element, content: Element, info: Store<object>}} Portal */

const INLINE_KEYS = ["link", "citation"];
let portalCount = 0;

/** @param {string} key */
export function wrapperOf(key) {
  return INLINE_KEYS.includes(key) ? "span" : "div";
}

/**
 * Returns the element's renderers, and the portals to render. Components may be new objects in each render.
 * @param {Components} components
 */
export function usePortals(components) {
  const keys = Object.keys(components).filter((key) => components[key]);
  const maker = useMemo(() => new PortalMaker(), []);
  const renderers = useMemo(() => maker.renderersFor(keys), [maker, keys.join("\n")]);
  useSyncExternalStore(maker.version.subscribe, maker.version.get, maker.version.get);
  const portals = Array.from(maker.portals, (portal) => {
    const component = components[portal.key];
    return component && createElement(PortalView, { key: portal.id, portal, component });
  });
  return { renderers, portals };
}

class PortalMaker {
  /** @type {Set<Portal>} */
  portals = new Set();
  version = new Store(0);
  /** @type {Record<string, (info: object) => import("../../stream-markdown").Rendering<object>>} */
  #renderers = {};

  /** @param {string[]} keys */
  renderersFor(keys) {
    return Object.fromEntries(keys.map((key) => [key, (this.#renderers[key] ??= (info) => this.#open(key, info))]));
  }

  /**
   * @param {string} key
   * @param {object} first
   */
  #open(key, first) {
    const wrapper = () => Object.assign(document.createElement(wrapperOf(key)), { className: "slot" });
    const portal = { id: (portalCount += 1), key, node: wrapper(), content: wrapper(), info: new Store(first) };
    this.#change(() => this.portals.add(portal));
    return {
      node: portal.node,
      content: portal.content,
      update: (/** @type {object} */ info) => portal.info.set(info),
      destroy: () => this.#change(() => this.portals.delete(portal)),
    };
  }

  /** @param {() => void} change */
  #change(change) {
    change();
    this.version.set(this.version.get() + 1);
  }
}

const PortalView = memo((/** @type {{portal: Portal, component: import("react").ComponentType<any>}} */ props) => {
  const { portal, component } = props;
  const info = useSyncExternalStore(portal.info.subscribe, portal.info.get);
  const ref = useCallback((/** @type {Element | null} */ place) => void place?.append(portal.content), [portal]);
  const content = createElement(wrapperOf(portal.key), { className: "slot", ref });
  return createPortal(createElement(Guard, { content, info }, createElement(component, info, content)), portal.node);
});

/** @typedef {{content: import("react").ReactNode, info: object, children?: import("react").ReactNode}} GuardProps */

/**
 * A component that throws, as on a model's bad JSON, gives way to the usual look and takes nothing else down.
 * @extends {Component<GuardProps>}
 */
class Guard extends Component {
  /** @type {{hasFailed: boolean, info?: object}} */
  state = { hasFailed: false };

  /**
   * What it has failed on may have been only half written.
   * @param {GuardProps} props
   * @param {Guard["state"]} state
   */
  static getDerivedStateFromProps({ info }, state) {
    const deservesRetry = state.info !== undefined && info !== state.info && !Reflect.get(info, "open");
    return { info, hasFailed: state.hasFailed && !deservesRetry };
  }

  static getDerivedStateFromError() {
    return { hasFailed: true };
  }

  render() {
    return this.state.hasFailed ? this.props.content : this.props.children;
  }
}
