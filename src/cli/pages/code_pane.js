// A pane of code of any length, whose tokens can be pointed at, clicked and reached by the arrow keys.
import { LongList } from "./long_list.js";
import { clipped, element, revealAcross } from "./page.js";
import { lastAtMost, Tokens } from "./tokens.js";

/** @typedef {import("./links.js").Light} Light */
/** @typedef {import("./tokens.js").Range} Range */

// A longer line, as in minified code, goes on in the next row.
const ROW_TOKENS = 200;
const PAGE_ROWS = 15;
/** @type {Record<string, number>} */
const ROWS_BY_KEY = { ArrowDown: 1, ArrowUp: -1, PageDown: PAGE_ROWS, PageUp: -PAGE_ROWS };

/** How far the least indented of the lines that `range` touches is indented.
 * @param {Tokens} tokens @param {Range} range */
function commonIndent(tokens, { start, end }) {
  const { lineStarts } = tokens;
  let least = Infinity;
  for (let line = lastAtMost(lineStarts, start); lineStarts[line] < end; line++) {
    const first = lineStarts[line];
    if (tokens.isVisible(first)) return 0;
    const { text, isSpace } = tokens.at(first);
    if (isSpace && tokens.isVisible(first + 1)) least = Math.min(least, text.length);
  }
  return least;
}

export class CodePane {
  /** @type {import("./links.js").OnPoint} */
  onPoint = () => {};
  #pane;
  #list;
  #isNumbered;
  #tokens = new Tokens([]);
  /** The first token of each row, and then the end. */
  #rows = [0];
  #indent = 0;
  #litRows = new Set();
  #linked = new Set();
  /** The token that the arrow keys move from, or -1. */
  #cursor = -1;

  /** @param {HTMLElement} pane */
  constructor(pane, { isNumbered = false } = {}) {
    this.#pane = pane;
    this.#list = new LongList(pane);
    this.#isNumbered = isNumbered;
    pane.classList.toggle("unnumbered", !isNumbered);
    /** @param {Event} event */
    const tokenOf = ({ target }) => Number(/** @type {HTMLElement} */ (target).dataset.token ?? -1);
    pane.onpointermove = (event) => event.pointerType === "mouse" && this.onPoint(tokenOf(event), "hover");
    pane.onpointerleave = (event) => event.pointerType === "mouse" && this.onPoint(-1, "hover");
    // A drag that selects text ends in a click too.
    pane.onclick = (event) => getSelection()?.type !== "Range" && this.onPoint(tokenOf(event), "click");
    pane.onkeydown = (event) => {
      const token = event.altKey || event.ctrlKey || event.metaKey ? undefined : this.#tokenAfter(event.key);
      if (token === undefined) return;
      event.preventDefault();
      if (token >= 0) this.onPoint(token, "key");
    };
  }

  /** @param {Tokens} tokens @param {Range} range */
  show(tokens, range, { keepsScroll = false } = {}) {
    const rows = [range.start];
    for (let index = range.start + 1; index < range.end; index++) {
      const isFull = index - rows[rows.length - 1] >= ROW_TOKENS && tokens.isVisible(index);
      if (isFull || tokens.at(index - 1).isBreak) rows.push(index);
    }
    rows.push(range.end);
    this.#tokens = tokens;
    this.#rows = rows;
    this.#indent = range.start > 0 ? commonIndent(tokens, range) : 0;
    this.#cursor = -1;
    this.#litRows.clear();
    this.#linked.clear();
    if (!keepsScroll) this.#pane.scrollTo(0, 0);
    this.#list.show(rows.length - 1, (row) => this.#drawRow(row), -1);
  }

  /** @param {Light} light @param {boolean} mayScroll */
  light({ near, linked }, mayScroll) {
    const first = linked[0] ?? near[0] ?? -1;
    this.#litRows = new Set(near.map((token) => lastAtMost(this.#rows, token)));
    this.#linked = new Set(linked);
    if (first >= 0) this.#cursor = first;
    for (const row of this.#pane.querySelectorAll(".line")) this.#paint(/** @type {HTMLElement} */ (row));
    if (!mayScroll || first < 0) return;
    this.#list.reveal(lastAtMost(this.#rows, first));
    const span = this.#pane.querySelector(`[data-token="${first}"]`);
    if (span) revealAcross(this.#pane, span);
  }

  /** @param {number} number */
  #drawRow(number) {
    const row = element("div", "line");
    const start = this.#rows[number];
    const startsLine = number === 0 || this.#tokens.at(start - 1).isBreak;
    row.dataset.row = String(number);
    if (this.#isNumbered && startsLine) row.dataset.line = String(this.#tokens.placeOf(start).line);
    for (let index = start; index < this.#rows[number + 1]; index++) {
      const { text, className, isSpace, isBreak } = this.#tokens.at(index);
      if (isSpace) row.append(index === start ? text.slice(this.#indent) : text);
      else if (!isBreak) row.appendChild(element("span", className, clipped(text))).dataset.token = String(index);
    }
    this.#paint(row);
    return row;
  }

  /** @param {HTMLElement} row */
  #paint(row) {
    row.classList.toggle("lit", this.#litRows.has(Number(row.dataset.row)));
    for (const span of row.querySelectorAll("span")) {
      const token = Number(span.dataset.token);
      span.classList.toggle("linked", this.#linked.has(token));
      span.classList.toggle("cursor", token === this.#cursor && this.#linked.has(token));
    }
  }

  /** The nearest token that can be seen from `token` on, or -1. @param {number} token @param {1 | -1} step */
  #seek(token, step) {
    for (; token >= this.#rows[0] && token < this.#rows[this.#rows.length - 1]; token += step) {
      if (this.#tokens.isVisible(token)) return token;
    }
    return -1;
  }

  /** Where a key leads: -1 if nowhere, and undefined if it is not ours. @param {string} key */
  #tokenAfter(key) {
    const rows = this.#rows;
    if (key === "End") return this.#seek(rows[rows.length - 1] - 1, -1);
    if (!/^(Arrow|Page|Home)/.test(key)) return undefined;
    if (key === "Home" || this.#cursor < 0) return this.#seek(rows[0], 1);
    if (key === "ArrowRight") return this.#seek(this.#cursor + 1, 1);
    if (key === "ArrowLeft") return this.#seek(this.#cursor - 1, -1);
    const row = Math.max(0, Math.min(rows.length - 2, lastAtMost(rows, this.#cursor) + ROWS_BY_KEY[key]));
    // Going up passes blank rows by way of the last token above them.
    const found = ROWS_BY_KEY[key] < 0 ? this.#seek(rows[row + 1] - 1, -1) : -1;
    return this.#seek(rows[found < 0 ? row : lastAtMost(rows, found)], 1);
  }
}
