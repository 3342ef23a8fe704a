// The ratios that we aim for, beside those last measured.
import { times } from "./table.mjs";

/** @typedef {import("./records.mjs").Records} Records */

/** The path, the rival, the record and the column of its first table, and the goals for the mean and the worst.
 * @type {[string, string, string, string, number, number][]} */
const goals = [
  ["Lower bundles to generators", "oxc", "bundles generator", "oxc", 5, 2],
  ["Lower packages to generators", "oxc", "packages generator", "oxc", 2.5, 1.2],
  ["Lower bundles to state machines", "swc at ES5", "bundles state-machine", "swc", 10, 4],
  ["transform() with maps", "oxc-transform", "transform", "oxc, with a map", 3, 1.2],
  ["unwait run", "qjs", "run", "generator", 3, 2],
  ["Generator output on Node", "the fastest peer", "output generator", "fastest peer", 1.5, 0.95],
  [
    "State-machine output on Node",
    "the fastest peer",
    "output state-machine",
    "fastest peer",
    2,
    1,
  ],
];

/** The goals that have been measured. @param {Records} records */
export function measuredGoals(records) {
  return goals.flatMap(([path, rival, key, column, meanGoal, worstGoal]) => {
    const table = records[key]?.tables[0];
    if (!table?.header.includes(column)) return [];
    const [mean, worst] = ["geometric mean", "worst"].map((label) =>
      parseFloat(table.rows.find((row) => row[0] === label)?.[table.header.indexOf(column)] ?? ""),
    );
    return [{ path, rival, mean, worst, meanGoal, worstGoal }];
  });
}

/** @param {Records} records @returns {import("./table.mjs").Table} */
export const goalsTable = (records) => ({
  title: "Goals, as last measured",
  header: ["Path", "Against", "Mean", "Goal", "Worst", "Goal", "Met"],
  rows: measuredGoals(records).map(({ path, rival, mean, worst, meanGoal, worstGoal }) => [
    path,
    rival,
    times(mean),
    `${meanGoal}x`,
    times(worst),
    `${worstGoal}x`,
    mean >= meanGoal && worst >= worstGoal ? "yes" : "no",
  ]),
});
