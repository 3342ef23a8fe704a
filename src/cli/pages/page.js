// What both pages use. The program's text only ever reaches the page as text nodes.

/** @typedef {(string | number)[]} Listing three items for each token: see json_listing() in views/page.h */

const TOKEN_CLASSES = ["", "", "", "keyword", "literal", "comment"];
const SPACE = 1;
const BREAK = 2;
const IS_NEW = 8;

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} tag @param {string} className @param {(Node | string)[]} children */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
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

/**
 * An element for each line of the tokens in [start, end), less the indentation of the last line.
 * @param {Listing} listing @param {number} start @param {number} end
 * @param {(span: HTMLElement, index: number, line: HTMLElement) => void} [onToken]
 */
export function renderLines(listing, start, end, onToken) {
  let last = end - 1;
  while (last > start && !tokenAt(listing, last - 1).isBreak) last--;
  const indent = last > start && tokenAt(listing, last).isSpace ? tokenAt(listing, last).text : "";
  const lines = [element("div", "line")];
  for (let index = start; index < end; index++) {
    const { text, className, isSpace, isBreak } = tokenAt(listing, index);
    const line = lines[lines.length - 1];
    if (isBreak) {
      if (index + 1 < end) lines.push(element("div", "line"));
    } else if (isSpace) {
      line.append(line.firstChild ? text : text.slice(indent.length));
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

/** Sets up the header, and returns the page's data. @param {(data: any) => string} titleOf */
export function startPage(titleOf) {
  const data = JSON.parse(byId("data").textContent);
  byId("title").textContent = titleOf(data);
  document.title = `${titleOf(data)} · ${document.title}`;
  const { style } = document.documentElement;
  byId("theme").onclick = () => {
    const isDark = style.colorScheme
      ? style.colorScheme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    style.colorScheme = isDark ? "light" : "dark";
  };
  return data;
}
