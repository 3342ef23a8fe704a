// The other transpilers. For a form, each is asked to lower as little besides async code as it allows.

/** @typedef {(code: string, filename: string) => string | Promise<string>} Transform throws on failure */

/** @param {Partial<import("@babel/core").TransformOptions>} options @returns {Promise<Transform>} */
async function babel(options) {
  const { transformSync } = await import("@babel/core");
  const shared = {
    cwd: import.meta.dirname,
    babelrc: false,
    configFile: false,
    sourceType: "unambiguous",
    compact: false,
    inputSourceMap: false,
  };
  return (code) =>
    transformSync(code, { ...shared, parserOpts: { allowReturnOutsideFunction: true }, ...options })
      .code;
}

/** @param {import("@swc/core").Options} options @returns {Promise<Transform>} */
async function swc(options) {
  const { transformSync } = await import("@swc/core");
  return (code) =>
    transformSync(code, { swcrc: false, isModule: "unknown", inputSourceMap: false, ...options })
      .code;
}

/** @param {"ES2016" | "ES5"} target @returns {Promise<Transform>} */
async function typescript(target) {
  const { default: ts } = await import("typescript");
  const compilerOptions = {
    target: ts.ScriptTarget[target],
    module: ts.ModuleKind.ESNext,
    downlevelIteration: true,
  };
  return (code) => ts.transpileModule(code, { fileName: "input.js", compilerOptions }).outputText;
}

/** @returns {Promise<Transform>} */
async function oxc(target = "es2016") {
  const { transformSync } = await import("oxc-transform");
  return (source, filename) => {
    const { code, errors } = transformSync(filename, source, { target });
    if (!code && errors.length) throw new Error(errors[0].message);
    return code;
  };
}

/** @param {import("esbuild").TransformOptions} options @returns {Promise<Transform>} */
async function esbuild(options) {
  const { transform } = await import("esbuild");
  return async (code) => (await transform(code, options)).code;
}

const asyncTransforms = ["transform-async-generator-functions", "transform-async-to-generator"];

/** Prepares real code so that async functions are all that is left to lower. */
export function allButAsyncToEs5() {
  const exclude = [...asyncTransforms, "transform-regenerator"];
  return babel({
    presets: [["@babel/preset-env", { targets: { ie: "11" }, modules: false, exclude }]],
  });
}

/** Our options for a key of `peers`. @param {string} form */
export const optionsFor = (form) =>
  form === "typescript"
    ? ["--target", "esnext", "-x", ".ts"]
    : form.startsWith("es")
    ? ["--target", form]
    : ["--form", form, ...(form === "generator" ? [] : ["--generators"])];

/** @param {string} form */
export const titleOf = (form) => (form.startsWith("es") ? `${form.toUpperCase()} target` : `${form} form`);

const toEs5 = {
  swc: () => swc({ jsc: { target: "es5" } }),
  babel: () =>
    babel({ presets: [["@babel/preset-env", { targets: { ie: "11" }, modules: false }]] }),
  typescript: () => typescript("ES5"),
};

/** By form or target, then by name: a function that loads the peer.
 * @type {Record<string, Record<string, () => Promise<Transform>>>} */
export const peers = {
  generator: {
    oxc,
    swc: () => swc({ env: { targets: { chrome: "130" }, include: asyncTransforms } }),
    esbuild: () =>
      esbuild({ supported: { "async-await": false, "async-generator": false, "for-await": false } }),
    babel: () => babel({ plugins: asyncTransforms.map((name) => `@babel/plugin-${name}`) }),
    typescript: () => typescript("ES2016"),
  },
  "state-machine": toEs5,
  es5: toEs5,
  es2015: {
    oxc: () => oxc("es2015"),
    swc: () => swc({ jsc: { target: "es2015" } }),
    esbuild: () => esbuild({ target: "es2015" }),
  },
  typescript: {
    oxc: () => oxc("esnext"),
    swc: () => swc({ jsc: { target: "esnext", parser: { syntax: "typescript" } } }),
    esbuild: () => esbuild({ target: "esnext", loader: "ts" }),
  },
};
