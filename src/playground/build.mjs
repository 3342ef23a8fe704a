// `build.mjs DIRECTORY` writes the playground there as one file, index.html, which holds the
// WebAssembly too: a page opened from disk can fetch nothing. It prints the npm packages in it.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { assemble, bundle, bundledPackages, splitAtData } from "../cli/pages/assemble.mjs";

// What is run inherits the policy, which lets it reach no network.
const POLICY = " 'unsafe-eval' blob:; worker-src blob:";

// Those that use nothing of Node's, from the root of the project.
const EXAMPLES = {
  "A loop in a try": "src/playground/examples/cart.js",
  "Sleep, with await": "examples/sleep-await.js",
  "Sleep, with a generator": "examples/sleep-generator.js",
  "Quiz: the order of awaits": "examples/quiz-await-order.js",
  "Quiz: returning a promise": "examples/quiz-return-promise.js",
  "Quiz: two timers": "examples/quiz-two-timers.js",
  "for await": "src/playground/examples/pages.js",
  "A class in TypeScript": "src/playground/examples/cache.ts",
};

/** @param {string} name */
const beside = (name) => join(import.meta.dirname, name);
/** @param {string} path */
const fromRoot = (path) => readFileSync(beside(`../../${path}`));

const data = {
  version: JSON.parse(String(fromRoot("package.json"))).version,
  examples: Object.entries(EXAMPLES).map(([title, path]) => ({
    title,
    language: path.endsWith(".ts") ? "ts" : "js",
    code: String(fromRoot(path)),
  })),
  wasm: fromRoot("build/unwait.wasm").toString("base64"),
  compiler: bundle(beside("workers/compiler.js"), { format: "iife", define: { "import.meta.url": '""' } }),
  runner: bundle(beside("workers/runner.js"), { format: "iife" }),
};

const [before, after] = splitAtData(assemble(beside("playground"), POLICY));
mkdirSync(process.argv[2], { recursive: true });
writeFileSync(join(process.argv[2], "index.html"), before + JSON.stringify(data).replaceAll("<", "\\u003c") + after);
console.log([...bundledPackages].join("\n"));
