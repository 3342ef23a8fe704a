// What all the pages use. The program's text only ever reaches the page as text nodes.

/** @typedef {(string | number)[]} Listing three items for each token: see json_listing() in views/page.h */

const TOKEN_CLASSES = ["", "", "", "keyword", "literal", "comment"];
const SPACE = 1;
const BREAK = 2;
const IS_NEW = 8;
const CONTROL_PICTURES = 0x2400;
const MOST_CHARACTERS = 10_000;
const THEME_KEY = "unwait theme";

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** As on the terminal, a control character becomes its picture, or U+FFFD. @param {string} text */
export const printable = (text) =>
  text.replace(/(?!\t)[\p{Cc}\u2028\u2029]/gu, (control) =>
    control < " " ? String.fromCharCode(CONTROL_PICTURES + control.charCodeAt(0)) : "\ufffd",
  );

/** @param {string} text */
export const clipped = (text) => (text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS)}…` : text);

/** @param {string} tag @param {string} className @param {(Node | string)[]} children */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.map((child) => (typeof child === "string" ? printable(child) : child)));
  return made;
}

/** @param {Element} parent @param {Iterable<Node>} children any number of them */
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
  };
}

/** Scrolls `pane`, and nothing around it, to show `line`. @param {HTMLElement} pane @param {HTMLElement} line */
export function reveal(pane, line) {
  const top = line.offsetTop - pane.scrollTop;
  if (top < 0 || top + line.offsetHeight > pane.clientHeight) {
    pane.scrollTop = line.offsetTop - pane.clientHeight / 2;
  }
}

/** Scrolls `pane` sideways, and nothing around it, to show `part`. @param {HTMLElement} pane @param {Element} part */
export function revealAcross(pane, part) {
  const { left, width } = part.getBoundingClientRect();
  const x = left - pane.getBoundingClientRect().left;
  if (x >= 0 && x + Math.min(width, 80) <= pane.clientWidth) return;
  const fitsAtStart = x + pane.scrollLeft + width <= pane.clientWidth;
  pane.scrollLeft = fitsAtStart ? 0 : pane.scrollLeft + x - pane.clientWidth / 3;
}

/** Fills the box of messages, or hides it. @param {string[]} texts each with its line breaks */
export function showMessages(texts) {
  const text = texts.join("").trimEnd();
  byId("messages").hidden = !text;
  byId("messages").textContent = text.split("\n").map(printable).join("\n");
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
