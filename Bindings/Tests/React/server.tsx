// Prints what a server renders, as JSON.
import { renderToHTML } from "@streammarkdown/web";
import { renderToString } from "react-dom/server";
import { App, Bare, TEXT } from "./app";

const usual = renderToString(<App isCustom={false} />);
const custom = renderToString(<App isCustom />);
const failing = renderToString(<App isCustom text={"```chart\nno JSON\n```"} />);
const bare = renderToString(<Bare />);
renderToHTML(TEXT).then((html) => console.log(JSON.stringify({ usual, custom, failing, bare, html, text: TEXT })));
