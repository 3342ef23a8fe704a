// A build tool: `bundle.mjs DIRECTORY` writes each npm package that the runtime builds on as one
// built-in module.
import { build } from "esbuild";

/** The packages' stand-ins for Node's modules, and the built-in modules that take their place.
 * @type {Record<string, string>} */
const STAND_INS = {
  "abort-controller": "internal/web/abort",
  "process/": "process",
  "string_decoder/": "string_decoder",
};

/** @type {import("esbuild").Plugin} */
const useBuiltins = {
  name: "use-builtins",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^[a-z]/ }, ({ path }) =>
      Object.hasOwn(STAND_INS, path) ? { path: STAND_INS[path], external: true } : undefined,
    ),
};

/** @type {import("esbuild").Plugin} */
const useQuerystring = {
  name: "use-querystring",
  setup: ({ onLoad }) =>
    onLoad({ filter: /\/qs\/lib\/index\.js$/ }, () => ({
      contents: `exports.parse = (text) => require("querystring").parse(text);
        exports.stringify = (query) => require("querystring").stringify(query);`,
    })),
};

/** @param {string} name @param {string} entry @param {import("esbuild").BuildOptions} options */
const bundle = (name, entry, options) =>
  build({
    entryPoints: [entry],
    absWorkingDir: import.meta.dirname,
    outfile: `${process.argv[2]}/${name}.js`,
    bundle: true,
    platform: "node",
    plugins: [useBuiltins],
    ...options,
  });

// Neither may read these globals, which the program can replace.
await bundle("readable-stream", "readable-stream/lib/stream.js", {
  define: { "globalThis.AbortSignal": "undefined", "globalThis.AbortController": "undefined" },
});
await bundle("whatwg-url", "whatwg-url", {
  banner: { js: 'const { TextDecoder, TextEncoder } = require("internal/web/encoding");' },
});
await bundle("js-tokens", "js-tokens", {});
// It parses queries with qs, which is large and makes nested objects; Node uses `querystring`.
await bundle("url", "url/url.js", { plugins: [useQuerystring, useBuiltins] });
