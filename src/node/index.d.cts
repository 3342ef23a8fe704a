/** A source map, version 3. `JSON.stringify` gives the text of its file. */
export interface SourceMap {
  version: 3;
  file?: string;
  sources: (string | null)[];
  sourcesContent: (string | null)[];
  names: string[];
  mappings: string;
  ignoreList?: number[];
  debugId?: string;
}

/** What decides how code is lowered. */
export interface LoweringOptions {
  /**
   * Lower all the syntax that any of these lacks: editions such as `"es5"`, engines such as
   * `"chrome53"`, browserslist queries, or `"browserslist"` for the project's own. Without it, async
   * code and `using` are lowered, and nothing else.
   */
  target?: string | string[];
  /** Default: `"generator"`, where the target has those. Lowers async code whatever the target. */
  form?: "generator" | "state-machine";
  /** Lower plain generators too. Needs the state-machine form. */
  generators?: boolean;
  /** Where the lowered code finds its helpers. Default: `"inline"`. */
  helpers?: "inline" | "local" | "import" | "global";
  /** Leave top-level `await` with a warning (the default), or wrap an entry file. */
  topLevelAwait?: "keep" | "wrap";
  /** `"whole"` finds every syntax error, and is slower. Default: `"skim"`. */
  parse?: "skim" | "whole";
  /** TypeScript: keep every import and export that is not marked `type`. */
  verbatimModuleSyntax?: boolean;
  /** TypeScript: with `false`, fields are assigned in the constructor. Default: `true`. */
  useDefineForClassFields?: boolean;
}

export interface Options extends LoweringOptions {
  /** For messages, the map's `sources` and the source type. `.ts` and `.tsx` mean TypeScript. */
  filename?: string;
  /** Default: by the file name, then by the syntax. */
  sourceType?: "auto" | "script" | "module";
  /** Return a map. `"inline"` also ends the code with it. */
  sourceMap?: boolean | "inline";
  /** Babel's and swc's spelling of `sourceMap`. */
  sourceMaps?: boolean | "inline";
  /** esbuild's and oxc's spelling of `sourceMap`. */
  sourcemap?: boolean | "inline";
  /**
   * The map that the code came with, as an object or as JSON. By default, one that is inline in the
   * code. `true` also reads the file that its comment names; `false` uses none.
   */
  inputSourceMap?: object | string | boolean | null;
}

export interface Diagnostic {
  severity: "error" | "warning";
  /** The cause, without the place. */
  message: string;
  filename: string | undefined;
  /** From 1. */
  line: number;
  /** From 1, in characters. */
  column: number;
  /** How to mend it. */
  help: string | undefined;
  /** All of this as the command prints it, with a code frame. */
  text: string;
}

export interface Result {
  code: string;
  /** `null` unless `sourceMap` is set. */
  map: SourceMap | null;
  warnings: Diagnostic[];
}

/** Thrown for bad input. The place is that of the first error. */
export interface TransformError extends SyntaxError {
  filename: string | undefined;
  line: number;
  column: number;
  diagnostics: Diagnostic[];
}

/** Lowers `code`. Throws a {@link TransformError}, or a TypeError for bad options. */
export function transform(code: string, options?: Options): Result;

/** Like {@link transform}, on a thread of Node's pool. WebAssembly uses the calling thread. */
export function transformAsync(code: string, options?: Options): Promise<Result>;
