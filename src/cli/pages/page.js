// What both pages use. The program's text only ever reaches the page as text nodes.

/** @typedef {(string | number)[]} Listing three items for each token: see json_listing() in views/page.h */

const TOKEN_CLASSES = ["", "", "", "keyword", "literal", "comment"];
const SPACE = 1;
const BREAK = 2;
const IS_NEW = 8;
const CONTROL_PICTURES = 0x2400;
const THEME_KEY = "unwait theme";

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** As on the terminal, a control character becomes its picture, or U+FFFD. @param {string} text */
export const printable = (text) =>
  text.replace(/(?!\t)[\p{Cc}\u2028\u2029]/gu, (control) =>
    control < " " ? String.fromCharCode(CONTROL_PICTURES + control.charCodeAt(0)) : "\ufffd",
  );

/** @param {string} tag @param {string} className @param {(Node | string)[]} children */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.map((child) => (typeof child === "string" ? printable(child) : child)));
  return made;
}

/** @param {HTMLElement} parent @param {Iterable<Node>} children any number of them */
export function fill(parent, children) {
  const fragment = document.createDocumentFragment();
  for (const child of children) fragment.append(child);
  parent.replaceChildren(fragment);
}

/** @param {Listing} listing @param {number} index */
export function tokenAt(listing, index) {
  const flags = Number(listing[index * 3 + 1]);
  const kind = flags % IS_NEW;
  return {
    text: String(listing[index * 3]),
    className: flags >= IS_NEW ? "new" : TOKEN_CLASSES[kind],
    isSpace: kind === SPACE,
    isBreak: kind === BREAK,
    origin: Number(listing[index * 3 + 2]),
  };
}

/** How far the least indented of the lines that [start, end) touches is indented.
 * @param {Listing} listing @param {number} start @param {number} end */
function commonIndent(listing, start, end) {
  let first = start;
  while (first > 0 && !tokenAt(listing, first - 1).isBreak) first--;
  let least = Infinity;
  for (let index = first; index < end; index++) {
    if (index > first && !tokenAt(listing, index - 1).isBreak) continue;
    const { text, isSpace, isBreak } = tokenAt(listing, index);
    const isBlank = isBreak || (isSpace && tokenAt(listing, index + 1).isBreak);
    if (!isBlank) least = Math.min(least, isSpace ? text.length : 0);
  }
  return least;
}

/**
 * An element for each line of the tokens in [start, end), less the indentation that they share.
 * @param {Listing} listing @param {number} start @param {number} end
 * @param {(span: HTMLElement, index: number, line: HTMLElement) => void} [onToken]
 */
export function renderLines(listing, start, end, onToken) {
  const indent = start > 0 ? commonIndent(listing, start, end) : 0;
  const lines = [element("div", "line")];
  for (let index = start; index < end; index++) {
    const { text, className, isSpace, isBreak } = tokenAt(listing, index);
    const line = lines[lines.length - 1];
    if (isBreak) {
      if (index + 1 < end) lines.push(element("div", "line"));
    } else if (isSpace) {
      line.append(line.firstChild ? text : text.slice(indent));
    } else {
      const span = line.appendChild(element("span", className, text));
      onToken?.(span, index, line);
    }
  }
  return lines;
}

/** Scrolls `pane`, and nothing around it, to show `line`. @param {HTMLElement} pane @param {HTMLElement} line */
export function reveal(pane, line) {
  const top = line.offsetTop - pane.scrollTop;
  if (top < 0 || top + line.offsetHeight > pane.clientHeight) {
    pane.scrollTop = line.offsetTop - pane.clientHeight / 2;
  }
}

// A browser that blocks storage throws on any use of it, and then the choice lasts for this visit.
function startTheme() {
  const { style } = document.documentElement;
  try {
    style.colorScheme = localStorage.getItem(THEME_KEY) ?? "";
  } catch {
    // The system's setting holds.
  }
  byId("theme").onclick = () => {
    const isDark = style.colorScheme
      ? style.colorScheme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    style.colorScheme = isDark ? "light" : "dark";
    try {
      localStorage.setItem(THEME_KEY, style.colorScheme);
    } catch {
      // It is not kept.
    }
  };
}

/** Sets up the header, and returns the page's data. @param {(data: any) => string} titleOf */
export function startPage(titleOf) {
  const data = JSON.parse(byId("data").textContent);
  const title = printable(titleOf(data));
  byId("title").textContent = title;
  document.title = `${title} · ${document.title}`;
  startTheme();
  return data;
}
