// Times one peer on one input, in a process of its own: time-peer.mjs TASK.json
//
// Start-up, loading and listing the files are left out of the time.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { peers } from "./peers.mjs";

/** @type {{form: string, peer: string, input: string, files: string[], output: string, runs: number}} */
const task = JSON.parse(readFileSync(process.argv[2], "utf8"));
const transform = await peers[task.form][task.peer]();
await transform("async function warm() { await 1; }", "warm.js");

/** Sums a number over our child processes, since esbuild works in one.
 * @param {string} file below /proc/PID @param {(text: string) => number} extract */
function sumOverChildren(file, extract) {
  const children =
    readFileSync(`/proc/self/task/${process.pid}/children`, "utf8").match(/\d+/g) ?? [];
  return children.reduce(
    (sum, pid) => sum + extract(readFileSync(`/proc/${pid}/${file}`, "utf8")),
    0,
  );
}

function cpuMilliseconds() {
  const { user, system } = process.cpuUsage();
  const ticks = sumOverChildren("stat", (text) => +text.split(" ")[13] + +text.split(" ")[14]);
  return (user + system) / 1000 + ticks * 10;
}

/** Returns how many files the peer refused. */
async function transformAll() {
  let refused = 0;
  for (const directory of new Set(task.files.map(dirname)))
    mkdirSync(join(task.output, directory), { recursive: true });
  const pending = task.files.map(async (file) => {
    let code;
    try {
      const result = transform(readFileSync(join(task.input, file), "utf8"), file);
      code = typeof result === "string" ? result : await result;
    } catch {
      return refused++;
    }
    writeFileSync(join(task.output, file), code);
  });
  await Promise.all(pending);
  return refused;
}

const best = { wall: Infinity, cpu: Infinity, megabytes: 0, refused: 0 };
for (let run = 0; run < task.runs; run++) {
  rmSync(task.output, { recursive: true, force: true });
  const start = { wall: performance.now(), cpu: cpuMilliseconds() };
  best.refused = await transformAll();
  best.wall = Math.min(best.wall, performance.now() - start.wall);
  best.cpu = Math.min(best.cpu, cpuMilliseconds() - start.cpu);
  // From the first round alone: later ones add garbage that a real build would not have.
  const peak = (/** @type {string} */ status) => Number(/VmHWM:\s*(\d+)/.exec(status)?.[1]) / 1024;
  best.megabytes ||=
    peak(readFileSync("/proc/self/status", "utf8")) + sumOverChildren("status", peak);
}
console.log(JSON.stringify(best));
