import type { ComponentType, DetailedHTMLProps, HTMLAttributes, NamedExoticComponent, ReactNode, RefAttributes } from "react";
import type { Infos, Options, Outcome, Renderers, Source, StreamMarkdownElement, Summary } from "./stream-markdown.js";

/** A component's props. `children` is the usual element, which goes on streaming, or the label of a link or a citation. */
export type PropsOf<Name extends keyof Infos> = Infos[Name] & { children: ReactNode };

/** A component that throws gives way to the usual element. */
export type Components = { [Name in keyof Infos]?: ComponentType<PropsOf<Name>> };

/** An answer that is being read, as it stands. */
export interface Answer extends Summary {
  status: "idle" | "streaming" | Outcome["status"];
  /** Whether the status is `streaming`. */
  streaming: boolean;
  /** A line for each fault and notice, once it has ended. */
  message: string;
  /** Ends it where it stands. */
  stop(): void;
}

type Handler<Type extends keyof GlobalEventHandlersEventMap> = (
  detail: GlobalEventHandlersEventMap[Type] extends CustomEvent<infer Detail> ? Detail : never,
  event: GlobalEventHandlersEventMap[Type],
) => void;

export interface MarkdownProps extends Options, Omit<HTMLAttributes<HTMLElement>, "children" | "dangerouslySetInnerHTML"> {
  /** All the markdown so far. */
  text?: string;
  /** Whether more text is to come. */
  streaming?: boolean;
  /** What `useAnswer` gives, in place of those two. It shows with its reasoning, calls, cards and sources. */
  answer?: Answer;
  components?: Components;
  onEnd?: Handler<"answer-end">;
  onCardAction?: Handler<"card-action">;
  onLinkClick?: Handler<"link-click">;
  onCodeCopy?: Handler<"code-copy">;
}

/** Renders an answer. On a server it gives its HTML, which hydrates. */
export const Markdown: NamedExoticComponent<MarkdownProps & RefAttributes<StreamMarkdownElement>>;

/**
 * Reads a source once, and stops when no component uses it any more. Keep the source in state, since each new one is a
 * new answer. The options count when it starts, and also apply to a `Markdown` that shows it.
 */
export function useAnswer(source: Source | null | undefined, options?: Options): Answer;

/** Those of the element itself in JSX. React 18 passes `renderers` to no element. */
export type ElementProps = DetailedHTMLProps<HTMLAttributes<StreamMarkdownElement>, StreamMarkdownElement> & {
  [Name in keyof Options]?: Options[Name] | "on" | "off";
} & {
  text?: string;
  ended?: boolean;
  renderers?: Renderers;
  class?: string;
};

declare global {
  namespace JSX {
    interface IntrinsicElements {
      "stream-markdown": ElementProps;
    }
  }
}
