// How time and memory grow with the input, and what a second thread gains.
import { join } from "node:path";
import { binary, packages, readText, repeat, temporaryDirectory } from "../tests/support/command.mjs";
import { findPackages, toBundle } from "./inputs.mjs";
import { measureCommand, mustRun } from "./measure.mjs";
import { optionsFor, titleOf } from "./peers.mjs";
import { printTable, rounded, times } from "./table.mjs";

/** @typedef {import("./run.mjs").Settings} Settings */

/** @param {string} body */
const inAsync = (body) => `async function f(x) {\n${body}\n}\n`;

/** @type {Record<string, (scale: number) => string>} */
const shapes = {
  "50,000-term sum": (scale) =>
    inAsync(`return await x${" + x".repeat(50_000 * scale)} + await x;`),
  "20,000 awaits": (scale) => inAsync("await x();\n".repeat(20_000 * scale)),
  "500 else-ifs": (scale) => inAsync(`${"if (x()) await x; else ".repeat(500 * scale)}await x;`),
  "20,000 comment lines": (scale) =>
    inAsync(`return await x +\n${"// note\n".repeat(20_000 * scale)}await x;`),
  "2,000 uses of a function's name as a key": (scale) =>
    `x = async function f() { await x; return [${"{ f: 1 }, ".repeat(2000 * scale)}]; };`,
  "2,000 patterns in one statement": (scale) =>
    inAsync(`return [${"[x = f()] = await x, ".repeat(2000 * scale)}];`),
  "a class of 5,000 private members": (scale) =>
    `class A {${repeat(2500 * scale, (i) => `#a${i} = 1; async #m${i}() { await this.#a${i}; }\n`)}}`,
  "10,000 templates": (scale) => inAsync("await x`a${x}`, `a${x}`;\n".repeat(5000 * scale)),
  "100 patterns, 90 deep": (scale) =>
    inAsync(`var ${"[{ a: ".repeat(45 * scale)}b = 1${" }]".repeat(45 * scale)} = await x;\n`.repeat(100)),
  "10 MB bundle"(scale) {
    const bundle = readText(toBundle(findPackages(false)[0]).directory, "bundle.js");
    return bundle.repeat(Math.ceil(10e6 / bundle.length) * scale);
  },
};

/** @type {typeof shapes} */
const typedShapes = {
  "1,000 calls with generics, 90 deep": (scale) =>
    `f<${"A<".repeat(90 * scale)}B${">".repeat(90 * scale)}>();\n`.repeat(1000),
};

/** TypeScript goes on to ES5. @param {string} source @param {string} form @param {Settings} settings */
function measureSource(source, form, { runs }) {
  const [name, options] = form === "typescript" ? ["input.ts", optionsFor("es5")] : ["input.js", optionsFor(form)];
  const scratch = temporaryDirectory({ [name]: source });
  const output = join(scratch, "output.js");
  const cost = measureCommand(
    [binary, join(scratch, name), ...options, "-o", output],
    output,
    runs,
  );
  mustRun("rm", ["-rf", scratch]);
  return { bytes: source.length, ...cost };
}

/** @param {string} form @param {Settings} settings */
export function showGrowth(form, settings) {
  const { clock } = settings;
  const results = Object.entries({ ...shapes, ...(form === "typescript" && typedShapes) }).map(([name, generate]) => {
    const [small, large] = [1, 10].map((scale) => measureSource(generate(scale), form, settings));
    return { name, small, large };
  });
  const rows = results.map(({ name, small, large }) => [
    name,
    ...[small.bytes / 1e6, small[clock], large[clock], small.megabytes, large.megabytes].map(
      rounded,
    ),
  ]);
  printTable(
    `Growth, ${form === "typescript" ? "TypeScript to ES5" : titleOf(form)}`,
    ["Shape at 1x", "MB at 1x", "ms at 1x", "ms at 10x", "MiB at 1x", "MiB at 10x"],
    rows,
  );
}

/** @param {Settings} settings */
export function showThreads({ runs }) {
  const output = join(temporaryDirectory(), "output");
  const [one, two] = ["-j1", "-j2"].map(
    (jobs) => measureCommand([binary, packages, "-d", output, jobs], output, 3 * runs).wall,
  );
  const row = ["tests/packages/node_modules", rounded(one), rounded(two), times(one / two)];
  printTable("Threads", ["Input", "-j1, ms", "-j2, ms", "Gain"], [row]);
}
