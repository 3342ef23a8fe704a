// `console.table`.
const { inspect } = require("internal/inspect");
const { widthOf } = require("internal/inspect/text");
const { isMap, isSet } = require("util/types");

/** @param {any} value @param {boolean} colors */
function cellText(value, colors) {
  const isRecord = typeof value === "object" && value !== null && !Array.isArray(value);
  const depth = isRecord && Object.keys(value).length > 2 ? -1 : 0;
  return inspect(value, { depth, colors, maxArrayLength: 3, breakLength: Infinity });
}

/**
 * Each column is its heading and then its cells, which may have holes.
 * @param {any} data @param {string[] | undefined} fields @param {(value: unknown) => string} show
 * @returns {string[][]}
 */
function columnsOf(data, fields, show) {
  if (isMap(data) || isSet(data)) {
    const values = [...data.values()];
    return [
      ["(iteration index)", ...values.map((_, index) => show(index))],
      ...(isMap(data) ? [["Key", ...[...data.keys()].map(show)]] : []),
      ["Values", ...values.map(show)],
    ];
  }
  /** @type {Record<string, string[]>} */
  const byField = Object.create(null);
  const primitives = ["Values"];
  Object.values(data).forEach((item, index) => {
    const isPrimitive = Object(item) !== item;
    if (isPrimitive && !fields) primitives[index + 1] = show(item);
    for (const field of fields ?? (isPrimitive ? [] : Object.keys(item))) {
      byField[field] ??= [field];
      if (!isPrimitive && Object.hasOwn(item, field)) byField[field][index + 1] = show(item[field]);
    }
  });
  const columns = [["(index)", ...Object.keys(data)], ...Object.values(byField)];
  return primitives.length > 1 ? [...columns, primitives] : columns;
}

/** @param {object} data @param {string[] | undefined} fields @param {boolean} colors */
function drawTable(data, fields, colors) {
  const columns = columnsOf(data, fields, (value) => cellText(value, colors));
  const widths = columns.map((cells) => cells.reduce((most, c) => Math.max(most, widthOf(c)), 0));
  const rule = (/** @type {string} */ [left, middle, right]) =>
    left + widths.map((width) => "─".repeat(width + 2)).join(middle) + right;
  const [heading, ...rows] = columns[0].map((_, row) => {
    const cells = columns.map(({ [row]: cell = "" }, column) => {
      return cell + " ".repeat(widths[column] - widthOf(cell));
    });
    return `│ ${cells.join(" │ ")} │`;
  });
  return [rule("┌┬┐"), heading, rule("├┼┤"), ...rows, rule("└┴┘")].join("\n");
}

module.exports = { drawTable };
