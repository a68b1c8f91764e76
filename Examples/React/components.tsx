import type { Components, PropsOf } from "@streammarkdown/web/react";

/** A link opens in a new tab. */
function Link({ href, title, children }: PropsOf<"link">) {
  return (
    <a href={href} title={title || href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

/** A table streams as usual, and can be copied into a spreadsheet once it is whole. */
function Table({ open, rows, children }: PropsOf<"table">) {
  const copy = () => navigator.clipboard.writeText(rows().map((cells) => cells.join("\t")).join("\n"));
  return (
    <div className="table">
      {children}
      <button onClick={copy} disabled={open}>
        Copy table
      </button>
    </div>
  );
}

export const components: Components = { link: Link, table: Table };
