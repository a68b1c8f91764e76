// What both a server and a browser render.
import { Markdown, type Components, type PropsOf } from "@streammarkdown/web/react";

export const TEXT = [
  "## Tea\n\nSteep it **four** minutes at $90^\\circ$, as [the *book*](/book) says.[^1]",
  "- [x] warm the pot\n- pour\n  ```py\n  x = 1 < 2\n  y = 2\n  ```",
  "| a | b |\n|---|--:|\n| [c](/c) | 2 |",
  "```mermaid\ngraph TD\nA --> B\n```",
  "[^1]: Or less.",
].join("\n\n");

function Frame({ language, open, children }: PropsOf<"code">) {
  return (
    <section className="frame" data-open={open}>
      <header>{language}</header>
      {children}
    </section>
  );
}

export const components: Components = {
  code: Frame,
  "code:chart": ({ text, open }) => <output>{open ? "drawing" : JSON.parse(text).title}</output>,
  link: ({ href, children }) => <b title={href}>{children}</b>,
};

export function App({ isCustom, text = TEXT }: { isCustom: boolean; text?: string }) {
  return <Markdown className="answer" text={text} components={isCustom ? components : undefined} copy={false} />;
}

export const Bare = () => <stream-markdown text="Hi **there**" ended link-hosts="a.example" highlight={false} />;
