import type { LoweringOptions } from "./index.cjs";

export interface PluginOptions extends LoweringOptions {
  /** By default, once in each chunk; under Vite, once in the build. */
  helpers?: "inline" | "local" | "global";
}

export function vite(options?: PluginOptions): { name: string }[];
export function rollup(options?: PluginOptions): { name: string };
export function webpack(options?: PluginOptions): { apply(compiler: any): void };
export function rspack(options?: PluginOptions): { apply(compiler: any): void };
export function esbuild(options?: PluginOptions): { name: string; setup(build: any): void };
