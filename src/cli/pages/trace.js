// Stepping through a trace.
import { byId, element, fill, renderLines, reveal, startPage } from "./page.js";
import { TraceModel } from "./trace_model.js";

/** @typedef {import("./trace_model.js").Step} Step */
/** @typedef {{name: string, tokens: import("./page.js").Listing}} SourceFile */

const MOST_ITEMS = 30;
const MOST_OUTPUT = 300;
const LOG_LENGTH = 9;
const PLAY_INTERVAL = 700;

/** @type {import("./trace_model.js").Recording & {loop: string, summary: string, isCut: boolean, files: SourceFile[]}} */
const data = startPage(({ files }) => files[0].name);
const model = new TraceModel(data);
const isPage = data.loop === "browser";
const slider = /** @type {HTMLInputElement} */ (byId("slider"));

let now = model.at(1);
let player = 0;
let shownFile = -1;

/** @param {number} milliseconds */
const duration = (milliseconds) => `${Math.round(milliseconds).toLocaleString("en")} ms`;

/** @param {number} file @param {number} line */
function placeName(file, line) {
  if (!line) return "";
  const { name } = data.files[file];
  return name === data.files[0].name ? `line ${line}` : `${name}:${line}`;
}

/** @param {Step} step */
function describe(step) {
  const isPhase = step.kind === "phase";
  const isOutput = step.kind === "output";
  const colour = step.queue || (isOutput ? step.action : step.kind);
  const phase = step.turn ? `turn ${step.turn}: ${step.text} phase` : step.text;
  const action = isPhase ? phase : isOutput ? "prints" : step.action;
  const subject = isPhase ? "" : step.text.slice(0, 200);
  return [element("span", `action ${colour}`, action), " ", element("code", "", subject), " "];
}

function showCaption() {
  const caption = byId("caption");
  caption.replaceChildren(...describe(now));
  if (!now.cause || model.at(now.cause).kind === "phase") return;
  const verb = now.kind === "queue" ? "because of" : now.queue === "timer" ? "set at" : "queued at";
  const link = element("a", "", `${verb} step ${now.cause}`);
  link.setAttribute("href", `#${now.cause}`);
  link.onclick = (event) => {
    event.preventDefault();
    goTo(now.cause);
  };
  caption.append(link);
}

function showPhases() {
  const phases = isPage
    ? ["script", "task", "render"]
    : ["script", "timers", "pending", "poll", "check", "close", "exit"];
  const current = now.phase === "beforeExit" ? "exit" : now.phase;
  const items = phases.map((phase) => element("li", "", phase));
  items[phases.indexOf(current)]?.setAttribute("aria-current", "true");
  fill(byId("phases"), items);
}

function showSource() {
  const pane = byId("source");
  if (shownFile < 0 || (now.line && now.file !== shownFile)) {
    shownFile = now.file;
    const { name, tokens } = data.files[shownFile];
    const lines = renderLines(tokens, 0, tokens.length / 3);
    lines.forEach((line, index) => (line.dataset.line = String(index + 1)));
    byId("file").textContent = name;
    fill(pane, lines);
  }
  pane.querySelector(".lit")?.classList.remove("lit");
  const line = pane.children[now.line - 1];
  if (!(line instanceof HTMLElement)) return;
  line.classList.add("lit");
  reveal(pane, line);
}

/** @param {string} text @param {string} note @param {string} className */
function item(text, note, className = "") {
  const made = element("li", className, element("span", "", text), element("small", "", note));
  made.title = text;
  return made;
}

/** @param {string} id @param {Step[]} steps @param {(step: Step) => string} [noteOf] */
function showQueue(id, steps, noteOf = (step) => placeName(step.file, step.line)) {
  const items = steps
    .slice(0, MOST_ITEMS)
    .map((step) => item(step.text, noteOf(step), step === now ? "fresh" : ""));
  if (steps.length > MOST_ITEMS) items.push(item(`and ${steps.length - MOST_ITEMS} more`, ""));
  fill(byId(id), items);
}

// A timer that is due has become a task.
function showQueues() {
  const timers = model.waiting("timer", now).sort((a, b) => a.due - b.due);
  const due = timers.filter((timer) => timer.due <= now.time);
  const tasks = due.concat(model.waiting("task", now), model.waiting("immediate", now));
  if (isPage) tasks.sort((a, b) => (a.due || a.time) - (b.due || b.time) || a.number - b.number);
  showQueue("ticks", model.waiting("tick", now));
  showQueue("frames", model.waiting("frame", now));
  showQueue("microtasks", model.waiting("microtask", now));
  showQueue("awaits", model.waiting("await", now));
  showQueue("tasks", tasks, (step) => step.queue);
  showQueue("timers", timers.slice(due.length), (step) => `at ${duration(step.due)}`);
}

function showStack() {
  const runs = model.running(now);
  const isScript = now.phase === "script" && !runs.length;
  const frames = now.stack.map(([name, file, line], index) => {
    const isOutermost = index === now.stack.length - 1;
    const unnamed = !isOutermost ? "(anonymous)" : isScript ? "(script)" : runs[0]?.text;
    return item(name ? `${name}()` : (unnamed ?? "(anonymous)"), placeName(file, line));
  });
  const [run] = runs;
  if (!frames.length && run) frames.push(item(run.text, placeName(run.file, run.line)));
  fill(byId("stack"), frames);
}

function showOutput() {
  const printed = model.waiting("output", now);
  const spans = printed
    .slice(-MOST_OUTPUT)
    .map((step) => element("span", step.action + (step === now ? " fresh" : ""), step.text));
  const hidden = printed.length - spans.length;
  if (hidden) spans.unshift(element("span", "comment", `(${hidden} earlier writes)\n`));
  fill(byId("output"), spans);
  byId("output").scrollTop = byId("output").scrollHeight;
}

function showLog() {
  const latestStart = model.steps.length - LOG_LENGTH;
  const start = Math.max(0, Math.min(now.number - Math.ceil(LOG_LENGTH / 2), latestStart));
  const rows = model.steps.slice(start, start + LOG_LENGTH).map((step) => {
    const row = element("li", step.within ? "inner" : "", ...describe(step));
    row.classList.toggle("future", step.number > now.number);
    row.dataset.step = String(step.number);
    if (step === now) row.setAttribute("aria-current", "true");
    row.onclick = () => goTo(step.number);
    return row;
  });
  fill(byId("log"), rows);
}

/** @param {number} number */
function goTo(number) {
  const count = model.steps.length;
  now = model.at(Math.min(Math.max(number, 1), count));
  slider.value = String(now.number);
  byId("position").textContent = `step ${now.number} of ${count} · ${duration(now.time)}`;
  for (const show of [
    showCaption,
    showPhases,
    showSource,
    showQueues,
    showStack,
    showOutput,
    showLog,
  ]) {
    show();
  }
  if (now.number === count && player) togglePlaying();
}

function togglePlaying() {
  if (!player && now.number === model.steps.length) goTo(1);
  clearInterval(player);
  player = player ? 0 : setInterval(() => goTo(now.number + 1), PLAY_INTERVAL);
  byId("play").textContent = player ? "Pause" : "Play";
}

/** @param {1 | -1} direction */
function goToCallback(direction) {
  const found = model.seek(now, direction, (step) => step.kind === "run");
  goTo(found?.number ?? direction * Infinity);
}

/** @type {Record<string, () => void>} */
const ACTIONS = {
  first: () => goTo(1),
  back: () => goTo(now.number - 1),
  forward: () => goTo(now.number + 1),
  last: () => goTo(Infinity),
  play: togglePlaying,
};

/** @type {Record<string, () => void>} */
const KEYS = {
  Home: ACTIONS.first,
  ArrowLeft: ACTIONS.back,
  ArrowRight: ACTIONS.forward,
  End: ACTIONS.last,
  PageUp: () => goToCallback(-1),
  PageDown: () => goToCallback(1),
  p: togglePlaying,
};

for (const [id, action] of Object.entries(ACTIONS)) byId(id).onclick = action;
slider.max = String(model.steps.length);
slider.oninput = () => goTo(slider.valueAsNumber);

document.onkeydown = (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || !Object.hasOwn(KEYS, event.key)) return;
  event.preventDefault();
  KEYS[event.key]();
};

// A click on a line goes to its next step, and from its last to its first.
byId("source").onclick = ({ target }) => {
  const line = Number(/** @type {Element} */ (target).closest(".line")?.getAttribute("data-line"));
  const isThere = (/** @type {Step} */ step) => step.line === line && step.file === shownFile;
  const found = model.seek(now, 1, isThere) ?? model.steps.find(isThere);
  if (found && getSelection()?.isCollapsed) goTo(found.number);
};

byId("loop").textContent = `${data.loop} loop`;
byId("summary").textContent = data.summary;
byId("summary").classList.toggle("cut", data.isCut);
byId(isPage ? "ticks" : "frames").parentElement?.toggleAttribute("hidden");
goTo(parseInt(location.hash.slice(1), 10) || 1);
