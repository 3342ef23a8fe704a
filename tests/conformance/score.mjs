// Scores one list in one form, for run.mjs: takes a Task as JSON, and prints its verdicts as JSON.
import { peers } from "../../bench/peers.mjs";
import { lowerDirectory, readText, temporaryDirectory } from "../support/command.mjs";
import { forms, lists } from "./lists.mjs";
import { runTest } from "./test262.mjs";

/**
 * @typedef {{checkout: string, list: string, form: string, filters: string[], sample: number, parse: string, show: boolean, peer?: string}} Task
 * @typedef {import("./test262.mjs").Test} Test
 * @typedef {{path: string, failure?: string, code?: string}} Verdict
 */

// Tests leave rejected promises about on purpose.
process.on("unhandledRejection", () => {});

/** @type {Task} */
const { checkout, list, form, filters, sample, parse, show, peer } = JSON.parse(process.argv[2]);
const { select, judge, mustPassNatively } = lists[list];

let matches = 0;
const tests = select(
  checkout,
  (path) => (!filters.length || filters.some((part) => path.includes(part))) && matches++ % sample === 0,
).filter((test) => !mustPassNatively || !runTest(checkout, test, test.source));

function lowerWithUnwait() {
  const sources = temporaryDirectory(
    Object.fromEntries(tests.map((test) => [test.path, test.source])),
  );
  const outputs = lowerDirectory(sources, [
    ...forms[form],
    "--source-type",
    "script",
    "--parse",
    parse,
    "-j1",
  ]);
  return (/** @type {Test} */ test) => {
    const { path, refused, crashed, messages } = outputs(test.path);
    return { code: refused ? undefined : readText(path), crashed, messages };
  };
}

/** @param {string} name */
async function lowerWithPeer(name) {
  const transform = await peers[form][name]();
  return async (/** @type {Test} */ test) => {
    try {
      return { code: await transform(test.source, "test.js"), crashed: false, messages: "" };
    } catch (error) {
      return { code: undefined, crashed: false, messages: String(error) };
    }
  };
}

const lower = peer ? await lowerWithPeer(peer) : lowerWithUnwait();

/** @type {Verdict[]} */
const verdicts = [];
for (const test of tests) {
  const lowered = await lower(test);
  const failure = judge({ checkout, test, form, lowered });
  verdicts.push({ path: test.path, failure, code: show ? lowered.code : undefined });
  await new Promise(setImmediate); // lets Node drop those promises, and with them their realms
}
process.stdout.write(JSON.stringify(verdicts));
