// React 19's types look for elements within the module. In the oldest types of React 18 this would hide all the others,
// so only TypeScript 5 and later are given it.
import type { ElementProps } from "./react.js";

export * from "./react.js";

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "stream-markdown": ElementProps;
    }
  }
}
