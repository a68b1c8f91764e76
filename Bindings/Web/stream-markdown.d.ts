/** A tool that the model has asked for. */
export interface ToolCall {
  id: string;
  name: string;
  /** JSON text. It may be cut short if the answer was. */
  arguments: string;
  result: string | null;
  isError: boolean;
  /** Whether it is yours to run: it has no result, and the answer has ended well. */
  isPending: boolean;
}

/** What an answer holds. What the server has not said is null. */
export interface Summary {
  /** The answer as the model wrote it, without its reasoning. */
  markdown: string;
  reasoning: string;
  /** `stop`, `length`, `tool_calls`, `content_filter`, `waiting`, or the server's own word. */
  finishReason: string | null;
  usage: { inputTokens: number | null; outputTokens: number | null; cost: number | null };
  toolCalls: ToolCall[];
  sources: { title: string | null; url: string | null }[];
  /** The AI SDK's `data-*` parts. */
  data: { name: string; id: string | null; value: unknown }[];
}

/** How an answer ended. What arrived before a fault is still shown. */
export interface Outcome extends Summary {
  /** With `no-engine`, a file could not be loaded, and the input shows as plain text. */
  status: "ok" | "server-error" | "bad-input" | "cut-off" | "cancelled" | "no-engine";
  /** A line for each fault and notice, such as a token limit. A server wrote some of it, so show it as text. */
  message: string;
}

/** A string is markdown. Bytes are markdown or any provider's stream, and an object is a chunk of a provider's SDK. */
export type Piece = string | Uint8Array | object | null | undefined;
export type Body = Response | ReadableStream<Piece> | AsyncIterable<Piece>;
export type Source = Body | PromiseLike<Body>;

/** What is shown. docs/options.md explains each. */
export interface ContentOptions {
  dialect?: "chat" | "gfm" | "commonmark";
  joinLines?: boolean;
  reasoning?: "hide" | "show" | "fold";
  tools?: "line" | "full" | "hide";
  math?: "unicode" | "tex";
  diagrams?: "auto" | "draw" | "source";
  highlight?: boolean;
  linkHosts?: readonly string[] | string;
  imageOrigins?: readonly string[] | string;
}

/** How a provider's stream is read. */
export interface WireOptions {
  from?: string;
  textAt?: string;
  firstTurn?: boolean;
}

/** Each is a property of the element, and an attribute with hyphens. A property reads back as its attribute. */
export interface Options extends ContentOptions, WireOptions {
  reveal?: "auto" | "words" | "off" | number;
  fade?: boolean;
  copy?: boolean;
  copyLabel?: string;
  caret?: boolean;
}

export interface RenderOptions extends ContentOptions {
  /** Whether more text is to come, so that an unfinished marker is hidden. */
  streaming?: boolean;
}

/** The model has chosen all that a renderer is told, so none of it may be used as HTML. */
export interface Info {
  /** What the element shows, as plain text. Reading it costs its length. */
  readonly text: string;
  /** Whether more of it may still come. */
  open: boolean;
}

export interface CodeInfo extends Info {
  /** The first word after the fence, and the rest of that line. Both may be empty. */
  language: string;
  meta: string;
}

export interface LinkInfo extends Info {
  /** It has passed the policy for addresses. */
  href: string;
  title: string;
}

/** A `[1]`, a footnote's mark or a `[text](cite:1)`. */
export interface CitationInfo extends Info {
  label: string;
  /** Null until its source is known, which may be at the end of the answer or never. */
  href: string | null;
  title: string;
}

export interface TableInfo extends Info {
  /** The text of each cell, with the header first. */
  rows(): string[][];
}

export interface ToolCallInfo extends Info {
  id: string;
  name: string;
  /** JSON text. Null while it is arriving. */
  arguments: string | null;
  result: string | null;
  /** A pending call is left to you. */
  state: "running" | "done" | "failed" | "pending";
}

export interface CardInfo extends Info {
  id: string;
}

/** What each renderer is told, by its name. */
export interface Infos {
  code: CodeInfo;
  [language: `code:${string}`]: CodeInfo;
  link: LinkInfo;
  citation: CitationInfo;
  table: TableInfo;
  toolCall: ToolCallInfo;
  card: CardInfo;
}

export interface Rendering<Told> {
  /** It takes the place of the usual element. */
  node: Element;
  /** It gets the usual element, which goes on streaming. For a link or a citation, it gets the label. */
  content?: Element;
  /** Called on each change. With neither this nor `content`, the renderer itself is called again. */
  update?(info: Told): void;
  /** Called once the node has been removed from the answer. */
  destroy?(): void;
}

/** A renderer that returns nothing, or throws, leaves the usual element. */
export type Renderers = {
  [Name in keyof Infos]?: (info: Infos[Name]) => Rendering<Infos[Name]> | null | undefined;
};

/** A press on a card's button. The model chose all of it but the values of the inputs. */
export interface CardAction {
  card: string;
  action: string;
  mode: string;
  payload: unknown;
  /** What the card's fields hold, by their ids. */
  inputs: Record<string, string | string[] | boolean>;
}

type OptionProperties = { [Name in keyof Options]-?: Options[Name] | string | null };

export interface StreamMarkdownElement extends OptionProperties {}

/**
 * Renders a model's answer into its own children while it arrives.
 *
 * Properties and attributes may be set in any order. They take effect together, before the browser paints.
 */
export class StreamMarkdownElement extends HTMLElement {
  /** Loads the engine for markdown. Nothing has to wait for it: until then the text shows as it is. */
  readonly ready: Promise<void>;
  /** The markdown so far. Set it to all of it; only what differs is changed. */
  text: string;
  /** Whether the input has ended. While it is set to true, each `text` is a whole answer. */
  ended: boolean;
  /** Set it to a new object to change one. */
  renderers: Renderers;
  /** Adds markdown. After the end of an answer it starts another, which takes its place. */
  write(delta: string): void;
  /** Ends the input. The promise settles once all of it shows. */
  end(): Promise<Outcome>;
  /** Ends the answer where it stands, and stops reading its source. */
  cancel(): void;
  /** Shows a new answer. It rejects if the source throws, and `answer-end` then has what had arrived. */
  read(source: Source): Promise<Outcome>;
}

/** The HTML that the element would show, in a page or in Node. As the element's children, it hydrates. */
export function renderToHTML(text: string, options?: RenderOptions): Promise<string>;

export type EnginePart = "markdown" | "providers" | "diagrams";

export interface Configuration {
  /** The folder of the `.wasm` files, or markdown.wasm with the others beside it, or the address of each. */
  engineURL?: string | URL | { [Part in EnginePart]?: string | URL };
}

/** Call it before the first answer, if the engine's files do not lie beside this module. */
export function configure(configuration: Configuration): void;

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
