/** How an answer ended. What arrived before a fault is still shown. */
export interface Outcome {
  status: "ok" | "server-error" | "bad-input" | "cut-off" | "cancelled";
  /** A line for each fault and notice, such as a token limit. A server wrote some of it, so show it as text. */
  message: string;
}

/** A press on a card's button. The model chose all of it but the values of the inputs. */
export interface CardAction {
  card: string;
  action: string;
  mode: string;
  payload: unknown;
  /** What the card's fields hold, by their ids. */
  inputs: Record<string, string | string[] | boolean>;
}

/** Renders a model's answer into its own children while it arrives. */
export class StreamMarkdownElement extends HTMLElement {
  /** Loads the engine for markdown. Nothing has to wait for it: input that comes earlier is held. */
  readonly ready: Promise<void>;
  /** The markdown so far. Set it to all of it; only what differs is changed. Empty after `read`. */
  text: string;
  /** Whether the input has ended. While it is set to true, each `text` is a whole answer. */
  ended: boolean;
  /** Adds markdown. After the end of an answer it starts another, which takes its place. */
  write(delta: string): void;
  /** Ends the input. The promise settles once all of it shows. */
  end(): Promise<Outcome>;
  /** Ends the answer where it stands, and stops reading a response. */
  cancel(): void;
  /** Shows a body of markdown, or of any provider's stream, as a new answer. It rejects if the body fails. */
  read(response: Response | ReadableStream<Uint8Array>): Promise<Outcome>;
}

/** A line of `mdstream --to patches`. */
export interface Patch {
  received: number;
  safe: number;
  final: boolean;
  count: number;
  blocks: { index: number; id: number; sealed: boolean; keep?: number; html: string }[];
}

/** Applies patches that a server has rendered. It loads no engine. */
export class PatchedView {
  constructor(root: Element);
  apply(patch: Patch): void;
}

declare global {
  interface HTMLElementTagNameMap {
    "stream-markdown": StreamMarkdownElement;
  }

  interface GlobalEventHandlersEventMap {
    "answer-end": CustomEvent<Outcome>;
    "card-action": CustomEvent<CardAction>;
    /** Prevent it to keep the browser from following the link. */
    "link-click": CustomEvent<{ href: string; link: HTMLAnchorElement }>;
    /** Prevent it to copy the code yourself. */
    "code-copy": CustomEvent<{ code: string }>;
  }
}
