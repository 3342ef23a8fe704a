// The two long panes of the trace page: the source and the output.
import { LongList } from "./long_list.js";
import { byId, clipped, element, printable, tokenAt } from "./page.js";
import { countWhile } from "./trace_model.js";

/** @typedef {{name: string, tokens: import("./page.js").Listing}} SourceFile */

// Of one line, as in minified code.
const MOST_TOKENS = 1000;

/** The first token of each line, and the end. As for the runtime, U+2028 ends no line.
 * @param {import("./page.js").Listing} tokens */
function findLines(tokens) {
  const starts = [0];
  const count = tokens.length / 3;
  for (let index = 0; index < count; index++) {
    if (index + 1 === count || /^[\r\n]/.test(String(tokens[index * 3]))) starts.push(index + 1);
  }
  return starts;
}

/** @param {import("./page.js").Listing} tokens @param {number} start @param {number} end */
function sourceLine(tokens, start, end) {
  const line = element("div", "line");
  for (let index = start; index < Math.min(end, start + MOST_TOKENS); index++) {
    const { text, className } = tokenAt(tokens, index);
    if (/^[\r\n]/.test(text)) break;
    line.append(className ? element("span", className, clipped(text)) : printable(clipped(text)));
  }
  if (end > start + MOST_TOKENS) line.append(" …");
  return line;
}

export class SourcePane {
  #list = new LongList(byId("source"));
  #files;
  /** By file. @type {number[][]} */
  #lines = [];
  file = 0;

  /** @param {SourceFile[]} files */
  constructor(files) {
    this.#files = files;
  }

  /** Without a line, the file that is shown stays. @param {number} file @param {number} line */
  show(file, line) {
    if (line) this.file = file;
    const { name, tokens } = this.#files[this.file];
    const starts = (this.#lines[this.file] ??= findLines(tokens));
    byId("file").textContent = printable(name);
    const rowAt = (/** @type {number} */ index) => {
      const row = sourceLine(tokens, starts[index], starts[index + 1]);
      row.dataset.line = String(index + 1);
      row.classList.toggle("lit", index + 1 === line);
      return row;
    };
    this.#list.show(starts.length - 1, rowAt, line - 1);
  }
}

export class OutputPane {
  #list = new LongList(byId("output"));
  #lines;

  /** @param {import("./trace_model.js").OutputLine[]} lines */
  constructor(lines) {
    this.#lines = lines;
  }

  /** Returns how many lines there are by then. @param {import("./trace_model.js").Step} now */
  show(now) {
    const count = countWhile(this.#lines, ([{ step }]) => step.number <= now.number);
    const rowAt = (/** @type {number} */ index) => {
      const writes = this.#lines[index].slice(0, MOST_TOKENS).filter(({ step }) => step.number <= now.number);
      const spans = writes.map(({ step, text }) => element("span", step.action, clipped(text)));
      return element("div", writes.at(-1)?.step === now ? "line lit" : "line", ...spans);
    };
    this.#list.show(count, rowAt, count - 1);
    return count;
  }
}
