// A function beside its lowered forms, with the parts that belong together linked.
import { drawStates } from "./diagram.js";
import { byId, element, fill, renderLines, reveal, startPage, tokenAt } from "./page.js";

/** @typedef {import("./page.js").Listing} Listing */
/** @typedef {import("./diagram.js").State} State */
/** @typedef {{start: number, end: number, states?: State[]}} Span of tokens */
/** @typedef {"source" | "generator" | "machine"} Form */
/** @typedef {Record<Form, Span | null>} View */

/** One token on the page.
 * @typedef {{span: HTMLElement, row: HTMLElement, pane: HTMLElement, origin: number, line: number, state: number}} Part */

/** @type {Form[]} */
const FORMS = ["source", "generator", "machine"];

/** @type {{functions: (View & {name: string, kind: string, line: number})[], source: Listing, generator: Listing, machine: Listing | null}} */
const data = startPage(({ file }) => file.slice(file.lastIndexOf("/") + 1));
const chooser = /** @type {HTMLSelectElement} */ (byId("function"));

/** The line of each token of the source. @type {number[]} */
const sourceLines = [];
for (let index = 0, line = 1; index < data.source.length / 3; index++) {
  sourceLines.push(line);
  if (tokenAt(data.source, index).isBreak) line++;
}

/** @type {Map<EventTarget | null, Part>} */
const parts = new Map();

/** @param {Form} form @param {Span | null} range */
function showForm(form, range) {
  const pane = byId(form);
  const listing = data[form];
  if (!listing || !range) {
    pane.replaceChildren(element("div", "line comment", "This form cannot lower the file."));
    return;
  }
  const states = [...(range.states ?? [])];
  const rows = renderLines(listing, range.start, range.end, (span, index, row) => {
    const { origin } = tokenAt(listing, index);
    while (states.length && states[0].end <= index) states.shift();
    const state = states[0]?.start <= index ? states[0].state : 0;
    if (origin >= 0) parts.set(span, { span, row, pane, origin, line: sourceLines[origin], state });
  });
  if (form === "source") {
    rows.forEach(
      (row, index) => (row.dataset.line = String((sourceLines[range.start] ?? 1) + index)),
    );
  }
  fill(pane, rows);
}

/** @param {View} view */
function show(view) {
  parts.clear();
  for (const form of FORMS) showForm(form, view[form]);
  const states = view.machine?.states;
  byId("states-card").hidden = !states;
  if (states) byId("states").replaceChildren(drawStates(states));
}

function clearLinks() {
  for (const lit of document.querySelectorAll(".lit, .linked"))
    lit.classList.remove("lit", "linked");
}

/** @param {Part[]} found @param {HTMLElement} [still] the pane under the pointer, which must not move */
function lightRows(found, still) {
  const scrolled = new Set([still]);
  for (const { row, pane } of found) {
    row.classList.add("lit");
    if (!scrolled.has(pane)) reveal(pane, row);
    scrolled.add(pane);
  }
}

/** @param {number} [number] */
function lightState(number) {
  document.querySelector(`[data-state="${number}"]`)?.classList.add("lit");
}

/** A line may be spread over many states, so only that of the nearest token is lit.
 * @param {Part} pointed */
function linkToken(pointed) {
  const sameLine = [...parts.values()].filter(({ line }) => line === pointed.line);
  const sameToken = sameLine.filter(({ origin }) => origin === pointed.origin);
  for (const { span } of sameToken) span.classList.add("linked");
  lightRows([...sameToken, ...sameLine], pointed.pane);
  const distance = (/** @type {Part} */ part) => Math.abs(part.origin - pointed.origin);
  const inStates = [pointed, ...sameLine].filter(({ state }) => state);
  lightState(inStates.sort((a, b) => distance(a) - distance(b))[0]?.state);
}

/** @param {number} number */
function linkState(number) {
  const own = [...parts.values()].filter(({ state }) => state === number);
  const origins = new Set(own.map(({ origin }) => origin));
  const others = [...parts.values()].filter(
    ({ pane, origin }) => pane !== byId("machine") && origins.has(origin),
  );
  lightRows([...own, ...others]);
  lightState(number);
}

/** @param {Form} form */
const wholeOf = (form) => data[form] && { start: 0, end: data[form].length / 3 };

const views = [
  ...data.functions,
  { source: wholeOf("source"), generator: wholeOf("generator"), machine: wholeOf("machine") },
];
const titles = data.functions.map(({ name, kind, line }) => `${name}: ${kind}, line ${line}`);
fill(
  chooser,
  [...titles, "The whole file, with its helpers"].map((title) => new Option(title)),
);
chooser.onchange = () => show(views[chooser.selectedIndex]);

document.onpointerover = ({ target }) => {
  const part = parts.get(target);
  const state = /** @type {Element} */ (target).closest("[data-state]");
  clearLinks();
  if (part) linkToken(part);
  if (state) linkState(Number(state.getAttribute("data-state")));
};

show(views[0]);
