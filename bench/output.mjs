// How fast lowered code runs, and how large it is.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { quickJs } from "../tests/support/runtime.mjs";
import { binary, packages, readText, root, run, temporaryDirectory } from "../tests/support/command.mjs";
import { joinFiles } from "./inputs.mjs";
import { mustRun, runWithPeakMemory } from "./measure.mjs";
import { allButAsyncToEs5, optionsFor, peers, titleOf } from "./peers.mjs";
import { printTable, rounded, summaryRows, times } from "./table.mjs";

/** @typedef {import("./run.mjs").Settings} Settings */

const workloadDirectory = join(import.meta.dirname, "workloads");

/** @param {string} folder */
const programsIn = (folder) =>
  readdirSync(join(workloadDirectory, folder)).flatMap((file) =>
    file.endsWith(".js") ? join(folder, file.slice(0, -3)) : [],
  );

export const workloads = programsIn("");
export const syntaxWorkloads = programsIn("syntax");

/** @param {string} code */
const saved = (code) => join(temporaryDirectory({ "program.js": code }), "program.js");

/** Our output, then each peer's. @param {string} source @param {string} form @param {string[]} names */
async function lowerWithAll(source, form, names) {
  const outputs = [mustRun(binary, ["-", ...optionsFor(form)], { input: source }).stdout];
  for (const name of names) outputs.push(await (await peers[form][name]())(source, "program.js"));
  return outputs;
}

/**
 * Runs the commands by turns and keeps the best time of each. A workload prints a checksum, which
 * must be the same for all, and the milliseconds that it took.
 * @param {string[][]} commands @param {Settings} settings
 */
function race(commands, { runs }) {
  const runners = commands.map((command) => ({ command, milliseconds: Infinity, megabytes: 0 }));
  const checksums = new Set();
  for (let run = 0; run < runs; run++) {
    for (const runner of runners) {
      const { stdout, megabytes } = runWithPeakMemory(runner.command);
      const [checksum, milliseconds] = stdout.split(" ");
      if (checksums.add(checksum).size > 1)
        throw new Error(`${runner.command.join(" ")} printed ${stdout}`);
      if (Number(milliseconds) < runner.milliseconds)
        Object.assign(runner, { milliseconds: Number(milliseconds), megabytes });
    }
  }
  return runners;
}

/** @param {string[]} names of workloads @param {string} form @param {string[]} rivals @param {Settings} settings */
export async function compareOnNode(names, form, rivals, settings) {
  const results = [];
  for (const name of names) {
    const source = readText(workloadDirectory, `${name}.js`);
    const programs = [source, ...(await lowerWithAll(source, form, rivals))];
    const [native, unwait, ...others] = race(
      programs.map((code) => [process.execPath, saved(code)]),
      settings,
    ).map(({ milliseconds }) => milliseconds);
    results.push({ name, native, unwait, peers: others });
  }
  const ratios = results.map(({ native, unwait, peers }) =>
    [native, ...peers, ...(peers.length ? [Math.min(...peers)] : [])].map((time) => time / unwait),
  );
  const rows = results.map(({ name, unwait }, index) => [
    name,
    String(unwait),
    ...ratios[index].map(times),
  ]);
  const header = [
    "Workload",
    "unwait, ms",
    "native",
    ...rivals,
    ...(rivals.length ? ["fastest peer"] : []),
  ];
  printTable(`Output, ${titleOf(form)}, on Node: time of each over ours`, header, [
    ...rows,
    ...summaryRows(1, ratios),
  ]);
}

/** @param {string[]} names of workloads @param {string[]} forms @param {Settings} settings */
export function compareWithQuickJs(names, forms, settings) {
  const qjs = [quickJs, "--std", "-I", saved("globalThis.setTimeout = os.setTimeout;")];
  const results = names.map((name) => {
    const path = join(workloadDirectory, `${name}.js`);
    const [native, node, ...ours] = race(
      [
        [...qjs, path],
        [process.execPath, path],
        ...forms.map((form) => [binary, "run", "--form", form, path]),
      ],
      settings,
    );
    return { name, native, node, ours };
  });
  const ratios = results.map(({ native, node, ours }) =>
    [...ours, node].map(({ milliseconds }) => native.milliseconds / milliseconds),
  );
  const rows = results.map(({ name, native, ours }, index) => [
    name,
    String(native.milliseconds),
    ...ratios[index].map(times),
    ...[native, ...ours].map(({ megabytes }) => rounded(megabytes)),
  ]);
  const header = [
    "Workload",
    "qjs, ms",
    ...forms,
    "Node",
    ...["qjs", ...forms].map((name) => `${name}, MiB`),
  ];
  printTable("unwait run: time of qjs, with native async, over ours and Node's", header, [
    ...rows,
    ...summaryRows(1, ratios),
  ]);
}

/** @param {string} directory @param {string[]} files */
const joined = (directory, files) =>
  files.map((file) => `(function () {\n${readText(directory, file)}\n})();\n`).join("");

/** The samples are ES5 but for async, so every tool lowers the same functions.
 * @param {string} form @param {string[]} rivals */
export async function compareSizes(form, rivals) {
  const cases = join(root, "tests/cases/lowering");
  const programs = readdirSync(cases).filter((file) => /^es5-.*\.js$/.test(file));
  const commands = join(packages, "npm/lib/commands");
  const twoAwaits = "async function load(url) { var response = await fetch(url); return await response.json(); }";
  const samples = {
    "one function that is called": `${twoAwaits} load("/");`,
    "one function that is exported": `${twoAwaits} exports.load = load;`,
    [`${programs.length} small programs`]: joined(cases, programs),
    "npm's commands": (await allButAsyncToEs5())(joined(commands, readdirSync(commands)), "npm.js"),
  };
  for (const [sample, source] of Object.entries(samples))
    await printSizes(sample, source, form, rivals);
}

/** @param {string} source @param {string} form @param {string[]} rivals */
async function measureSizes(source, form, rivals) {
  const { transform } = await import("esbuild");
  const results = [];
  for (const [index, output] of [source, ...(await lowerWithAll(source, form, rivals))].entries()) {
    // As an IIFE, so that the helpers' names are shortened too.
    const { code } = await transform(`(function () {\n${output}\n})();`, {
      minify: true,
      ...(form === "es5" && index ? { target: "es5", supported: { "dynamic-import": true } } : { supported: { arrow: false } }),
    });
    results.push({
      name: ["source", "unwait", ...rivals][index],
      minified: code.length,
      gzipped: gzipSync(code, { level: 9 }).length,
    });
  }
  return results;
}

/** Each package's files once, where its bundle may repeat them.
 * @param {import("./inputs.mjs").Input[]} allInputs @param {string} form @param {string[]} rivals */
export async function compareBundleSizes(allInputs, form, rivals) {
  const isRefused = (/** @type {{directory: string}} */ { directory }) =>
    run(binary, ["-", ...optionsFor(form)], { input: joinFiles(directory) }).status !== 0;
  const refused = allInputs.filter(isRefused);
  const inputs = allInputs.filter((input) => !refused.includes(input));
  const sizes = [];
  for (const input of inputs) {
    const results = await measureSizes(joinFiles(input.directory), form, rivals);
    sizes.push(results.map(({ gzipped }) => gzipped));
  }
  const ratios = sizes.map(([, ours, ...others]) => [...others, Math.min(...others)].map((size) => size / ours));
  printTable(
    `Size, ${titleOf(form)}, minified and gzipped: bytes of each over ours`,
    ["Input", "Source, bytes", "unwait, bytes", ...rivals, "smallest peer"],
    [
      ...inputs.map(({ name }, index) => [name, ...sizes[index].slice(0, 2).map(String), ...ratios[index].map(times)]),
      ...refused.map(({ name }) => [name, "", "refused"]),
      ...summaryRows(2, ratios),
    ],
  );
}

/** @param {string} sample @param {string} source @param {string} form @param {string[]} rivals */
async function printSizes(sample, source, form, rivals) {
  const rows = (await measureSizes(source, form, rivals)).map(({ name, minified, gzipped }) => [
    name,
    String(minified),
    String(gzipped),
  ]);
  printTable(
    `Size in ${form} form of ${sample}, helpers included, in bytes`,
    ["Tool", "Minified", "Gzipped"],
    rows,
  );
}
