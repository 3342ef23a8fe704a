import type { Diagnostic, Options } from "./index.cjs";

export * from "./index.cjs";

/**
 * Loads the WebAssembly, by default from beside this module. In a browser, `transform` and `inspect`
 * need that done. On Node they do it themselves, and `source` is not used.
 */
export function init(source?: string | { href: string } | object): Promise<void>;

/** Three items for each token: its text, its kind (plus 8 if it is new), and the source's token or -1. */
export type Listing = (string | number)[];

/** From one token of a listing, up to another. */
export interface TokenRange {
  start: number;
  end: number;
}

export interface State extends TokenRange {
  state: number;
  line: number;
  successors: { state: number; kind: "next" | "resume" | "catch" | "finally" }[];
  returns: boolean;
  kept: string[];
}

export interface Inspection {
  file: string;
  source: Listing;
  generator: Listing;
  /** `null` if that form refuses the code; `diagnostics` says why. */
  machine: Listing | null;
  functions: {
    name: string;
    kind: string;
    line: number;
    source: TokenRange;
    generator: TokenRange;
    machine: (TokenRange & { states: State[] }) | null;
  }[];
  /** The `text` of each of `diagnostics`, which is all that the page holds of them. */
  messages: string[];
  diagnostics: Diagnostic[];
}

/** The data of the page that `unwait inspect --html` writes. Throws as `transform` does. */
export function inspect(code: string, options?: Options): Inspection;
