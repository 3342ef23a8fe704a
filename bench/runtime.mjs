// What `unwait run` costs apart from running: its start-up, and the memory of work that waits.
import { join } from "node:path";
import { binary, temporaryDirectory } from "../tests/support/command.mjs";
import { quickJs } from "../tests/support/runtime.mjs";
import { measureCommand, runWithPeakMemory } from "./measure.mjs";
import { printTable, rounded, times } from "./table.mjs";

const HELLO = `(async () => console.log(await "hello"))();`;

const WAITING = {
  "10 awaits": `(async () => { for (let i = 0; i < 10; i++) await i; })();`,
  "10,000,000 awaits": `(async () => { for (let i = 0; i < 1e7; i++) await i; })();`,
  "1,000,000 pending promises": `const all = []; while (all.length < 1e6) all.push(new Promise(() => {}));`,
  "1,000,000 promises, each with its resolve": `const all = []; while (all.length < 1e6) new Promise((r) => all.push(r));`,
  "1,000,000 suspended calls": `const all = []; async function wait() { await new Promise((r) => all.push(r)); } while (all.length < 1e6) wait();`,
  "100,000 timers": `for (let i = 0; i < 1e5; i++) setTimeout(() => i, i % 100);`,
};

/** @param {import("./run.mjs").Settings} settings */
function compareStartUp({ runs }) {
  const directory = temporaryDirectory({ "hello.js": HELLO });
  const commands = { unwait: [binary, "run"], qjs: [quickJs], Node: [process.execPath] };
  const results = Object.entries(commands).map(([name, command]) => ({
    name,
    ...measureCommand([...command, join(directory, "hello.js")], join(directory, "none"), 10 * runs),
  }));
  const rows = results.map(({ name, wall, megabytes }) => [
    name,
    rounded(wall),
    times(wall / results[1].wall),
    rounded(megabytes),
  ]);
  printTable(
    "Start-up: one await and one line printed",
    ["Runtime", "ms", "over qjs", "MiB"],
    rows,
  );
}

function compareMemory() {
  const results = Object.entries(WAITING).map(([name, source]) => {
    const path = join(temporaryDirectory({ "program.js": source }), "program.js");
    const [unwait, node] = [[binary, "run"], [process.execPath]].map(
      (command) => runWithPeakMemory([...command, path]).megabytes,
    );
    return { name, unwait, node };
  });
  const rows = results.map(({ name, unwait, node }) => [name, rounded(unwait), rounded(node)]);
  printTable("Peak memory, in MiB", ["Program", "unwait run", "Node"], rows);
}

/** @param {import("./run.mjs").Settings} settings */
export function measureFootprint(settings) {
  compareStartUp(settings);
  compareMemory();
}
