// The benchmark. docs/benchmarks.md has the method.
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { goalsTable } from "./goals.mjs";
import { compareTransform } from "./api.mjs";
import { findPackages, findTypeScript, toBundle } from "./inputs.mjs";
import {
  compareBundleSizes,
  compareOnNode,
  compareSizes,
  compareWithQuickJs,
  syntaxWorkloads,
  workloads,
} from "./output.mjs";
import { peers, titleOf } from "./peers.mjs";
import { loadRecords, saveRecord } from "./records.mjs";
import { measureFootprint } from "./runtime.mjs";
import { showGrowth, showThreads } from "./scaling.mjs";
import { compareLegacySite } from "./site.mjs";
import { printed, toMarkdown } from "./table.mjs";
import { compareTranspilers } from "./transpile.mjs";

/** @typedef {{runs: number, clock: "wall" | "cpu"}} Settings */

const usage = `Usage: node bench/run.mjs [PART...] [OPTION...]

Parts, all by default:
  bundles, packages   transpile time and memory beside the peers
  typescript          the same for stripping the types from packages' sources
  transform           transform() beside oxc-transform and swc, with maps and without
  wasm                the same in WebAssembly, beside @swc/wasm
  site                a Vite site for old browsers, beside plugin-legacy
  output              the speed of lowered code on Node
  size                the size of lowered code, minified and gzipped
  run                 unwait run beside qjs and Node
  footprint           its start-up and memory
  growth, threads     time and memory at 1x and 10x; one thread and two

Options; those with names take a list with commas:
  --form NAME     generator, state-machine, or a target: es5 or es2015
  --peer NAME     oxc, swc, esbuild, babel or typescript; or none
  --input NAME    a package or a workload
  --held-out      lower the ten held-out packages, not the usual five
  --runs N        how often each tool runs in each measurement (default 10)
  --cpu           transpile times are CPU times, which a busy machine disturbs less

Unless --input narrows them, the tables replace their like in build/bench.json, from which
\`node bench/publish.mjs\` rewrites the results in docs/.`;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    form: { type: "string" },
    peer: { type: "string" },
    input: { type: "string" },
    "held-out": { type: "boolean", default: false },
    runs: { type: "string", default: "10" },
    cpu: { type: "boolean", default: false },
    help: { type: "boolean", default: false },
  },
});

/** @param {string | undefined} option @param {string} name */
const allows = (option, name) => !option || option.split(",").includes(name);

/** @type {Settings} */
const settings = { runs: Number(options.runs), clock: options.cpu ? "cpu" : "wall" };
const forms = Object.keys(peers).filter((form) => form !== "typescript" && allows(options.form, form));
const asyncForms = forms.filter((form) => !form.startsWith("es"));
const withEs5 = forms.filter((form) => form !== "es2015");
const inputs = findPackages(options["held-out"]).filter(({ name }) => allows(options.input, name));
const typedInputs = findTypeScript(options["held-out"]).filter(({ name }) => allows(options.input, name));
const [programs, syntaxPrograms] = [workloads, syntaxWorkloads].map((names) =>
  names.filter((name) => allows(options.input, name)),
);

/** @param {string} form @param {string[]} unfit */
const peersFor = (form, unfit) =>
  Object.keys(peers[form]).filter((name) => allows(options.peer, name) && !unfit.includes(name));

const machine = `${cpus().length} x ${cpus()[0].model}, Node ${process.version}`;

/** Keeps the tables printed since the last call. @param {string} key */
function record(key) {
  const tables = printed.splice(0);
  if (tables.length && !options.input) saveRecord(key, { machine, tables });
}

/** @param {string} part @param {string[]} chosen @param {(form: string) => unknown} measure */
async function forEachForm(part, chosen, measure) {
  for (const form of chosen) {
    await measure(form);
    record(`${part} ${form}`);
  }
}

/** TypeScript is a type checker first, so it is not timed. Babel takes a quarter of an hour to bring
 * Playwright to ES5, so that must be asked for. @param {string} form */
const untimed = (form) =>
  ["state-machine", "es5"].includes(form) && !options.peer ? ["typescript", "babel"] : ["typescript"];

/** @param {string} part @param {string} title @param {import("./inputs.mjs").Input[]} sources */
function transpile(part, title, sources) {
  const [key, heading] = options["held-out"]
    ? [`held-out-${part}`, `${title}, held out`]
    : [part, title];
  return (
    sources.length &&
    forEachForm(key, part === "bundles" ? forms : asyncForms, (form) =>
      compareTranspilers(
        `${heading}, ${titleOf(form)}`,
        sources,
        form,
        peersFor(form, untimed(form)),
        settings,
      ),
    )
  );
}

/** @type {Record<string, () => unknown>} */
const parts = {
  bundles: () => transpile("bundles", "Bundles", inputs.map(toBundle)),
  packages: () => transpile("packages", "Packages as published", inputs),
  typescript() {
    const title = options["held-out"] ? "TypeScript, held out" : "TypeScript";
    compareTranspilers(title, typedInputs, "typescript", peersFor("typescript", []), settings);
    if (options["held-out"]) record("held-out-typescript");
  },
  // oxc's output does not run by itself: it imports its helpers.
  output: () =>
    forEachForm("output", withEs5, (form) => {
      const names = form === "es5" ? syntaxPrograms : programs;
      return names.length && compareOnNode(names, form, peersFor(form, ["oxc"]), settings);
    }),
  size: () =>
    forEachForm("size", withEs5, (form) =>
      form === "es5"
        ? compareBundleSizes(inputs, form, peersFor(form, ["typescript"]))
        : compareSizes(form, peersFor(form, ["oxc"])),
    ),
  run: () => programs.length && compareWithQuickJs(programs, asyncForms, settings),
  footprint: () => measureFootprint(settings),
  transform: () =>
    inputs.length &&
    forEachForm(
      "transform",
      withEs5.filter((form) => form !== "state-machine"),
      (form) => compareTransform(inputs, form === "es5" ? form : undefined, settings),
    ),
  wasm: () => inputs.length && compareTransform(inputs, "es5", settings, true),
  site: () => compareLegacySite(settings),
  growth: () => forEachForm("growth", withEs5.includes("es5") ? [...withEs5, "typescript"] : withEs5, (form) => showGrowth(form, settings)),
  threads: () => showThreads(settings),
};

if (
  options.help ||
  positionals.some((name) => !parts[name]) ||
  !forms.length ||
  !(inputs.length || typedInputs.length || programs.length || syntaxPrograms.length)
) {
  console.log(usage);
  process.exit(options.help ? 0 : 2);
}

console.log(machine);
for (const name of positionals.length ? positionals : Object.keys(parts)) {
  await parts[name]();
  record(name);
}
if (!options.input) console.log(toMarkdown(goalsTable(loadRecords())));
