// The ratios that we aim for, beside those last measured.
import { times } from "./table.mjs";

/** @typedef {import("./records.mjs").Records} Records */

/** The path, the rival, the record and the column of its first table, and the goals for the mean, the worst
 * and, where it differs, the mean of the held-out packages.
 * @type {[string, string, string, string, number, number, number?][]} */
const goals = [
  ["Lower bundles to ES5", "swc", "bundles es5", "swc", 10, 6],
  ["Lower bundles to ES2015", "oxc", "bundles es2015", "oxc", 2, 1.3],
  ["Strip TypeScript in packages", "oxc", "typescript", "oxc", 2, 1.2],
  ["Lower async code in bundles", "oxc", "bundles generator", "oxc", 10, 3, 8],
  ["Lower async code in packages", "oxc", "packages generator", "oxc", 4, 2, 3],
  ["transform() to ES5 with maps", "swc", "transform es5", "swc, with a map", 8, 3],
  ["WebAssembly to ES5", "@swc/wasm", "wasm", "@swc/wasm", 3, 3],
  ["Build a legacy site", "plugin-legacy", "site", "time", 3, 3],
  ["ES5 output on Node", "the fastest peer", "output es5", "fastest peer", 1.5, 0.95],
  ["Generator output on Node", "the fastest peer", "output generator", "fastest peer", 1.8, 1],
  ["State-machine output on Node", "the fastest peer", "output state-machine", "fastest peer", 2.3, 1],
  ["unwait run", "qjs", "run", "generator", 4, 2.2],
];

/** The mean and the worst, if they were measured.
 * @param {import("./table.mjs").Table | undefined} table @param {string} column */
function ratiosIn(table, column) {
  if (!table?.header.includes(column)) return [];
  return ["geometric mean", "worst"].map((label) =>
    parseFloat(table.rows.find((row) => row[0] === label)?.[table.header.indexOf(column)] ?? ""),
  );
}

/** The goals that have been measured. @param {Records} records */
export function measuredGoals(records) {
  return goals.flatMap(([path, rival, key, column, meanGoal, worstGoal, heldOutGoal = meanGoal]) => {
    const [mean, worst] = ratiosIn(records[key]?.tables[0], column);
    const [heldOut, heldOutWorst] = ratiosIn(records[`held-out-${key}`]?.tables[0], column);
    const met = mean >= meanGoal && worst >= worstGoal && !(heldOut < heldOutGoal || heldOutWorst < worstGoal);
    return mean ? [{ path, rival, mean, worst, heldOut, meanGoal, worstGoal, heldOutGoal, met }] : [];
  });
}

/** @param {Records} records @returns {import("./table.mjs").Table} */
export const goalsTable = (records) => ({
  title: "Goals, as last measured",
  header: ["Path", "Against", "Mean", "Goal", "Worst", "Goal", "Held out", "Goal", "Met"],
  rows: measuredGoals(records).map(({ path, rival, mean, worst, heldOut, meanGoal, worstGoal, heldOutGoal, met }) => [
    path,
    rival,
    times(mean),
    `${meanGoal}x`,
    times(worst),
    `${worstGoal}x`,
    ...(heldOut ? [times(heldOut), `${heldOutGoal}x`] : ["", ""]),
    met ? "yes" : "no",
  ]),
});
