// The playground: the editor's code is lowered as it changes, and the address follows.
import { CodePane } from "../cli/pages/code_pane.js";
import { Links, rangeOf, readInspection } from "../cli/pages/links.js";
import { byId, printable, showMessages, startPage } from "../cli/pages/page.js";
import { bytesOf, fromAddress, piped, toAddress } from "./address.js";
import { compareRuns } from "./comparison.js";
import { Compiler } from "./compiler.js";
import { Editor } from "./editor.js";

const TYPING_PAUSE = 120; // milliseconds
const DAMAGED_LINK = "The code in this link is damaged, perhaps cut short. This is an example instead.\n";

/** @type {{examples: {title: string, language: string, code: string}[], wasm: string, compiler: string, runner: string}} */
const data = startPage(({ version }) => version);
const compiler = new Compiler(data.compiler, bytesOf(data.wasm));
const links = new Links();
const output = new CodePane(byId("output"));
const editor = new Editor(byId("editor"), onEdit);

const menu = (/** @type {string} */ id) => /** @type {HTMLSelectElement} */ (byId(id));
/** Each has the name that it has in the address. */
const SETTINGS = ["language", "target", "form", "topLevelAwait"].map(menu);
const examples = menu("examples");
const runButton = /** @type {HTMLButtonElement} */ (byId("run"));

/** Counts the changes, so that an answer for older code is dropped. */
let revision = 0;
let pause = 0;
/** @type {AbortController | undefined} */
let running;

const readSettings = () => Object.fromEntries(SETTINGS.map(({ id, value }) => [id, value]));

/** @returns {import("../node/index.cjs").Options} */
function readOptions() {
  const { language, ...chosen } = readSettings();
  const options = Object.fromEntries(Object.entries(chosen).filter(([, value]) => value));
  return { filename: `input.${language}`, ...options };
}

/** @param {string} code */
async function describeSize(code) {
  const packed = await piped(code, new CompressionStream("gzip")).blob();
  return `${new Blob([code]).size.toLocaleString("en")} bytes, ${packed.size.toLocaleString("en")} gzipped`;
}

/** @param {string} code @param {import("../node/wasm.cjs").Inspection} inspection */
function showInspection(code, inspection) {
  const file = readInspection(inspection);
  // A target that has no generators gets a machine whatever the form.
  const form = !file.isRefused && file.machine.text() === code.replace(/^\ufeff/, "") ? "machine" : "generator";
  const range = rangeOf(file, undefined, form);
  output.show(file[form], range, { keepsScroll: editor.hasFocus });
  editor.setTokens(file.source);
  const caret = editor.hasFocus ? editor.tokenAtCaret() : -1;
  links.show(file, { source: editor, [form]: output }, undefined, caret);
  editor.onPoint(caret, "typing");
}

/** @param {"pushState" | "replaceState"} [record] how the address is to follow @param {string} [notice] */
async function update(record, notice = "") {
  clearTimeout(pause);
  const mine = ++revision;
  const { code } = editor;
  document.body.ariaBusy = "true";
  if (record) {
    const address = await toAddress({ code, settings: readSettings() });
    if (mine === revision || record === "pushState") history[record](null, "", address);
  }
  const lowered = await compiler.lower(code, readOptions());
  const size = lowered.output === undefined ? "out of date" : await describeSize(lowered.output);
  if (mine !== revision) return;
  if (lowered.inspection) showInspection(lowered.output ?? "", lowered.inspection);
  editor.showDiagnostics(lowered.diagnostics);
  const texts = lowered.diagnostics.map(({ text }) => text);
  const ofMachine = lowered.inspection?.machine === null ? lowered.inspection.messages : [];
  showMessages([...new Set([notice, lowered.fault ?? "", ...texts, ...ofMachine])]);
  byId("size").textContent = size;
  document.body.classList.toggle("refused", !lowered.inspection);
  document.body.ariaBusy = "false";
}

function forgetRun() {
  running?.abort();
  byId("runs").hidden = true;
}

function onEdit() {
  revision++;
  document.body.ariaBusy = "true";
  examples.value = "";
  running?.abort();
  byId("verdict").textContent = "The code has changed since this run.";
  clearTimeout(pause);
  pause = setTimeout(() => update("replaceState"), TYPING_PAUSE);
}

/** @param {string} code @param {Record<string, string>} settings */
function load(code, settings) {
  for (const each of SETTINGS) {
    const value = settings[each.id] ?? each.options[0].value;
    each.value = value;
    if (each.selectedIndex >= 0) continue;
    // A link may have any target that the command takes.
    if (each.id === "target") each.add(new Option(printable(value), value, false, true));
    else each.selectedIndex = 0;
  }
  editor.setLanguage(menu("language").value);
  editor.load(code);
  forgetRun();
}

async function followAddress() {
  const { hash } = location;
  const shared = await fromAddress(hash).catch(() => undefined);
  if (hash !== location.hash) return;
  const code = shared?.code ?? data.examples[0].code;
  load(code, shared?.settings ?? {});
  examples.value = data.examples.find((example) => example.code === code)?.title ?? "";
  await update(undefined, shared ? "" : DAMAGED_LINK);
}

/** No engine runs TypeScript, so its original is that with the types taken out. @param {AbortSignal} signal */
async function runBoth(signal) {
  const { code } = editor;
  const options = readOptions();
  const hasTypes = menu("language").value.startsWith("ts");
  const alone = { wantsOutputAlone: true };
  const lowered = await compiler.lower(code, options, alone);
  const original = hasTypes ? await compiler.lower(code, { filename: options.filename, target: "esnext" }, alone) : { output: code };
  byId("original-title").textContent = hasTypes ? "The original, without its types, prints" : "The original prints";
  if (original.output !== undefined && lowered.output !== undefined) {
    return compareRuns(data.runner, original.output, lowered.output, signal);
  }
  for (const id of ["original-output", "lowered-output"]) byId(id).replaceChildren();
  return "Nothing was run, because the code has an error.";
}

runButton.onclick = async () => {
  if (running) return running.abort();
  const { code } = editor;
  running = new AbortController();
  runButton.textContent = "Stop";
  byId("runs").hidden = false;
  byId("verdict").textContent = "Running…";
  byId("runs").scrollIntoView({ block: "nearest" });
  const verdict = await runBoth(running.signal);
  if (code === editor.code) byId("verdict").textContent = verdict;
  running = undefined;
  runButton.textContent = "Run";
};

for (const each of SETTINGS) {
  each.onchange = () => {
    editor.setLanguage(menu("language").value);
    forgetRun();
    update("replaceState");
  };
}

// An example is a step of the history, so Back returns to what was typed.
examples.append(...data.examples.map(({ title }) => new Option(title)));
examples.onchange = () => {
  const { code, language } = data.examples[examples.selectedIndex - 1];
  load(code, { ...readSettings(), language });
  update("pushState");
};

addEventListener("popstate", followAddress);
followAddress();
