import type { UnpluginInstance } from "unplugin";
import type { LoweringOptions } from "./index.cjs";

export interface PluginOptions extends LoweringOptions {
  /** Default: `"inline"`, once in each chunk. */
  helpers?: "inline" | "local" | "global";
}

type Plugins = UnpluginInstance<PluginOptions | undefined, false>;

export const vite: Plugins["vite"];
export const rollup: Plugins["rollup"];
export const webpack: Plugins["webpack"];
export const esbuild: Plugins["esbuild"];
