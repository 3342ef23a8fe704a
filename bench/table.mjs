// Prints results as Markdown tables, ready for docs/benchmarks.md.

/** @param {number[]} values */
const geometricMean = (values) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

/** Two decimals below 10, one below 100, and none from there on. @param {number} value */
export const rounded = (value) => value.toFixed(value >= 100 ? 0 : value >= 10 ? 1 : 2);

/** @param {number} ratio */
export const times = (ratio) => `${rounded(ratio)}x`;

/** The last two rows of a table of ratios.
 * @param {number} blanks columns between the label and the ratios @param {number[][]} ratios by row */
export function summaryRows(blanks, ratios) {
  const columns = ratios[0].map((_, column) => ratios.map((row) => row[column]));
  const gap = Array(blanks).fill("");
  return [
    ["geometric mean", ...gap, ...columns.map((column) => times(geometricMean(column)))],
    ["worst", ...gap, ...columns.map((column) => times(Math.min(...column)))],
  ];
}

/** @typedef {{title: string, header: string[], rows: string[][]}} Table */

/** @param {Table} table */
export function toMarkdown({ title, header, rows }) {
  const widths = header.map((name, column) =>
    Math.max(4, name.length, ...rows.map((row) => row[column]?.length ?? 0)),
  );
  const line = (/** @type {string[]} */ cells) =>
    `| ${widths.map((width, column) => (cells[column] ?? "")[column ? "padStart" : "padEnd"](width)).join(" | ")} |`;
  const rule = widths.map((width, column) => "-".repeat(width - 1) + (column ? ":" : "-"));
  return [`\n${title}\n`, line(header), line(rule), ...rows.map(line)].join("\n");
}

/** The tables printed so far; whoever wants them takes them out. @type {Table[]} */
export const printed = [];

/** @param {string} title @param {string[]} header @param {string[][]} rows */
export function printTable(title, header, rows) {
  printed.push({ title, header, rows });
  console.log(toMarkdown({ title, header, rows }));
}
