import type { LoweringOptions } from "./index.cjs";

export interface PluginOptions extends LoweringOptions {
  /** By default, once in each chunk; under Vite, once in the build. */
  helpers?: "inline" | "local" | "global";
}

export interface LegacyOptions {
  /** Default: the project's browserslist configuration, or else `"es5"`. */
  target?: LoweringOptions["target"];
  /** `false` leaves out core-js. A list names modules to load after it, such as `"whatwg-fetch"`. */
  polyfills?: boolean | string[];
}

/** For Vite: a second set of chunks, with polyfills, for browsers that cannot run the first. */
export function legacy(options?: LegacyOptions): { name: string }[];
export function vite(options?: PluginOptions): { name: string }[];
export function rollup(options?: PluginOptions): { name: string };
export function webpack(options?: PluginOptions): { apply(compiler: any): void };
export function rspack(options?: PluginOptions): { apply(compiler: any): void };
export function esbuild(options?: PluginOptions): { name: string; setup(build: any): void };
