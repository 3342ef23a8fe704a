// A function beside its lowered forms, and the choice of that function, which the address holds.
import { CodePane } from "./code_pane.js";
import { Links, rangeOf, readInspection } from "./links.js";
import { byId, fill, printable, showMessages, startPage } from "./page.js";

/** @typedef {{key: string, title: string, described?: import("./links.js").Described}} Entry */

const CONTEXT_CHARACTERS = 32;
const CONTEXT_TOKENS = 24;

const data = startPage(({ file }) => file.slice(file.lastIndexOf("/") + 1));
const file = readInspection(data);
const chooser = /** @type {HTMLSelectElement} */ (byId("function"));
const search = /** @type {HTMLInputElement} */ (byId("search"));
const links = new Links();
const panes = {
  source: new CodePane(byId("source"), { isNumbered: true }),
  generator: new CodePane(byId("generator")),
  ...(!file.isRefused && { machine: new CodePane(byId("machine")) }),
};

/** What is written just before a function, such as the call that it is passed to. @param {number} start */
function contextOf(start) {
  const lines = file.source.text(Math.max(0, start - CONTEXT_TOKENS), start).trimEnd().split(/[\r\n;]/);
  return lines[lines.length - 1].trim().slice(-CONTEXT_CHARACTERS);
}

/** @returns {Entry[]} */
function listEntries() {
  const byName = Map.groupBy(file.functions, ({ name }) => name);
  const entries = file.functions.map((described) => {
    const { name, kind, source } = described;
    const { line, column } = file.source.placeOf(source.start);
    const isUnique = byName.get(name)?.length === 1;
    const context = name.endsWith("(anonymous)") && contextOf(source.start);
    return {
      key: isUnique ? name : `${name}@${line}:${column}`,
      title: `${name}${context ? ` after “${context}”` : ""}: ${kind}, line ${line}${isUnique ? "" : `:${column}`}`,
      described,
    };
  });
  return [...entries, { key: "*", title: "The whole file, with its helpers" }];
}

const entries = listEntries();
const addressOf = (/** @type {Entry} */ { key }) => `#${encodeURIComponent(key.toWellFormed()).replace(/%40|%3A/g, decodeURIComponent)}`;
let shown = entries[0];
let listed = entries;

/** Lists the entries that have each word of the search. */
function fillChooser() {
  const words = search.value.toLowerCase().split(/\s+/);
  listed = entries.filter(({ title }) => words.every((word) => title.toLowerCase().includes(word)));
  const titles = listed.length ? listed.map(({ title }) => title) : ["No function matches"];
  fill(chooser, titles.map((title) => new Option(printable(title))));
  chooser.disabled = !listed.length;
}

/** @param {Entry} entry */
function show(entry) {
  shown = entry;
  chooser.selectedIndex = listed.indexOf(entry);
  for (const [name, pane] of Object.entries(panes)) {
    const form = /** @type {import("./links.js").Form} */ (name);
    pane.show(file[form], rangeOf(file, entry.described, form));
  }
  links.show(file, panes, entry.described);
}

function followAddress() {
  search.value = "";
  fillChooser();
  show(entries.find((entry) => addressOf(entry) === location.hash) ?? entries[0]);
}

chooser.onchange = () => {
  show(listed[chooser.selectedIndex]);
  history.pushState(null, "", addressOf(shown));
};

// One search is one step of the history, however many letters it takes.
search.oninput = () => {
  fillChooser();
  if (!listed.length) return;
  if (listed.includes(shown)) return void (chooser.selectedIndex = listed.indexOf(shown));
  show(listed[0]);
  history[history.state === "search" ? "replaceState" : "pushState"]("search", "", addressOf(shown));
};

showMessages([file.isRefused ? "The state-machine form refuses this file.\n" : "", ...data.messages]);
byId("machine-card").hidden = file.isRefused;
search.hidden = entries.length <= 2;
addEventListener("popstate", followAddress);
followAddress();
