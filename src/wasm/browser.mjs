// `unwait/wasm` where there is no Node. The build bundles it as build/unwait.browser.mjs.
import { createWasmApi } from "../node/wasm_binding.cjs";

/** @type {WebAssembly.Module | undefined} */
let compiled;
/** @type {Promise<void> | undefined} */
let loading;

/** @returns {never} */
function noFiles() {
  throw new Error("there are no files here");
}

const api = createWasmApi({
  getModule() {
    if (compiled) return compiled;
    throw new Error("unwait: `await init()` first, or use `transformAsync`");
  },
  readFile: noFiles,
  realPath: noFiles,
  resolveTarget: (names) => names,
});

/** @param {string | URL | BufferSource | WebAssembly.Module} source */
async function compile(source) {
  if (source instanceof WebAssembly.Module) return source;
  if (typeof source !== "string" && !(source instanceof URL)) return WebAssembly.compile(source);
  const response = await fetch(source);
  if (!response.ok) throw new Error(`unwait: cannot load ${source}: status ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

/** @param {Parameters<typeof compile>[0]} [source] */
export function init(source) {
  loading ??= compile(source ?? new URL("./unwait.wasm", import.meta.url)).then(
    (module) => void (compiled = module),
    (error) => {
      loading = undefined;
      throw error;
    },
  );
  return loading;
}

export const { transform, inspect } = api;

/** @type {typeof api.transformAsync} */
export async function transformAsync(code, options) {
  await init();
  return transform(code, options);
}
