// Breaks the entries of one object into lines. The thresholds are those that Node prints by.
const { uncolour, widthOf } = require("internal/inspect/text");

const GAP = ", ".length;

/**
 * @typedef {object} Room
 * @property {number} indent
 * @property {number} breakLength
 * @property {number} compact how many inner levels may share a line
 */

/**
 * How many columns make a list of short cells look about square.
 * @param {number[]} widths @param {number} entryCount @param {Room} room
 */
function columnCount(widths, entryCount, { indent, breakLength, compact }) {
  const cell = widths.reduce((widest, width) => Math.max(widest, width), 0) + GAP;
  const total = widths.reduce((sum, width) => sum + width + GAP, 0);
  const isEven = total / cell > 5 || cell <= 6 + GAP;
  if (!isEven || cell * 3 + indent >= breakLength) return 1;
  const typicalCell = Math.max(cell - Math.sqrt(cell - total / entryCount) - 3, 1);
  const lineHeight = 2.5; // in character widths
  const square = Math.round(Math.sqrt(lineHeight * typicalCell * widths.length) / typicalCell);
  return Math.min(square, Math.floor((breakLength - indent) / cell), compact * 4, 15);
}

/**
 * Joins the first `count` entries of a list into rows, if they are short enough.
 * @param {string[]} entries @param {number} count @param {boolean} alignRight @param {Room} room
 */
function intoRows(entries, count, alignRight, room) {
  const widths = entries.slice(0, count).map(widthOf);
  const columns = columnCount(widths, entries.length, room);
  if (columns <= 1) return entries;
  const columnWidths = new Array(columns).fill(0);
  widths.forEach((width, i) => {
    columnWidths[i % columns] = Math.max(columnWidths[i % columns], width);
  });
  const rows = [];
  for (let start = 0; start < count; start += columns) {
    const cells = entries.slice(start, Math.min(start + columns, count));
    const padded = cells.map((cell, column) => {
      const padding = " ".repeat(columnWidths[column] - widths[start + column]);
      if (column === cells.length - 1) return alignRight ? padding + cell : cell;
      return alignRight ? `${padding}${cell}, ` : `${cell}, ${padding}`;
    });
    rows.push(padded.join(""));
  }
  return [...rows, ...entries.slice(count)];
}

/** @param {string[]} entries @param {number} headLength @param {Room} room */
function fitsOneLine(entries, headLength, room) {
  let length = room.indent + headLength + 10;
  for (const entry of entries) {
    length += uncolour(entry).length + GAP;
    if (length > room.breakLength || entry.includes("\n")) return false;
  }
  return true;
}

/**
 * @param {string} label what stands before the brackets for a function, an error and the like
 * @param {string} open @param {string[]} entries @param {string} close
 * @param {boolean} mayShareLine @param {Room} room
 */
function enclose(label, open, entries, close, mayShareLine, room) {
  const head = label ? `${label} ${open}` : open;
  const headLength = label.length + open.length;
  if (mayShareLine && !label.includes("\n") && fitsOneLine(entries, headLength, room)) {
    return `${head} ${entries.join(", ")} ${close}`;
  }
  const newline = `\n${" ".repeat(room.indent)}`;
  return `${head}${newline}  ${entries.join(`,${newline}  `)}${newline}${close}`;
}

module.exports = { enclose, intoRows };
