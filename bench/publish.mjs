// Writes the figures in build/bench.json into docs/benchmarks.md, and draws docs/ratios.svg.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { readText, root } from "../tests/support/command.mjs";
import { drawChart } from "./chart.mjs";
import { goalsTable, measuredGoals } from "./goals.mjs";
import { loadRecords } from "./records.mjs";
import { toMarkdown } from "./table.mjs";

const records = loadRecords();
const entries = Object.values(records);
if (!measuredGoals(records).length) {
  console.error("There are no figures to publish: run `make bench` first.");
  process.exit(1);
}

const machines = [...new Set(entries.map(({ machine }) => machine))].join("; ");
// A reader wants a few tables. `make bench` prints the others.
const tables = [
  goalsTable(records),
  ...["bundles es5", "bundles generator", "output es5"].flatMap((key) => records[key]?.tables[0] ?? []),
  ...["size es5", "size generator", "size state-machine"].flatMap((key) => records[key]?.tables.at(-1) ?? []),
];
const results = [
  `\n\nMeasured on ${machines}.\n\n![The headline ratios](ratios.svg)`,
  ...tables.map((table) => toMarkdown({ ...table, title: `### ${table.title}` })),
  "\n",
].join("\n");

const page = join(root, "docs/benchmarks.md");
writeFileSync(
  page,
  readText(page).replace(/(?<=writes from here -->)[^]*(?=<!-- to here)/, () => results),
);
writeFileSync(join(root, "docs/ratios.svg"), drawChart(measuredGoals(records)));
console.log(`Wrote ${tables.length} tables to docs/benchmarks.md, and docs/ratios.svg.`);
