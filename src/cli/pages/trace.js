// Stepping through a trace.
import { byId, element, fill, printable, reveal, startPage } from "./page.js";
import { TraceModel } from "./trace_model.js";
import { OutputPane, SourcePane } from "./trace_panes.js";

/** @typedef {import("./trace_model.js").Step} Step */
/** @typedef {{file: string, fileIndex: number, line: number, text: string, code: string}} Place */
/** @typedef {{title: string, places: Place[]}} Finding */

const MOST_ITEMS = 30;
const LOG_LENGTH = 7;
const PLAY_INTERVAL = 700;
// Browsers refuse to change the address much more often than this.
const ADDRESS_INTERVAL = 120;

/** @type {import("./trace_model.js").Recording & {loop: string, summary: string, isCut: boolean,
 *   showsAll: boolean, findings: Finding[], files: import("./trace_panes.js").SourceFile[]}} */
const data = startPage(({ files }) => files[0].name);
const model = new TraceModel(data);
const source = new SourcePane(data.files);
const output = new OutputPane(model.output);
const isPage = data.loop === "browser";
const slider = /** @type {HTMLInputElement} */ (byId("slider"));
const showsAll = /** @type {HTMLInputElement} */ (byId("all"));
const speed = /** @type {HTMLSelectElement} */ (byId("speed"));

let now = model.at(1);
let player = 0;
let addressTimer = 0;

/** @param {Step} step */
const isShown = (step) => showsAll.checked || !step.isInternal || step === now;

/** @param {number} count */
const numeral = (count) => Math.round(count).toLocaleString("en");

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
  const subject = isPhase ? "" : step.text.slice(0, 200).replace(/\n$/, "");
  return [element("span", `action ${colour}`, action), " ", element("code", "", subject)];
}

function showCaption() {
  byId("what").replaceChildren(...describe(now));
  const link = byId("cause");
  link.hidden = !now.cause || model.at(now.cause).kind === "phase";
  const verb = now.kind === "queue" ? "because of" : now.queue === "timer" ? "set at" : "queued at";
  link.textContent = `${verb} step ${now.cause}`;
  link.setAttribute("href", `#${now.cause}`);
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

/** @param {string} text @param {string} note @param {string} className */
function item(text, note, className = "") {
  const made = element("li", className, element("span", "", text), element("small", "", note));
  made.title = printable(`${text} ${note}`);
  return made;
}

/** @param {string} id of the pane @param {number} count */
function showCount(id, count) {
  const badge = /** @type {Element} */ (byId(id).parentElement?.querySelector(".count"));
  badge.textContent = numeral(count);
}

/** Lists the first steps, or those around the one that has just come.
 * @param {string} id @param {Step[]} steps @param {(step: Step) => string} [noteOf] */
function showQueue(id, steps, noteOf = (step) => placeName(step.file, step.line)) {
  const shown = steps.filter(isShown);
  const start = Math.max(0, shown.indexOf(now) + 1 - MOST_ITEMS);
  const items = shown
    .slice(start, start + MOST_ITEMS)
    .map((step) => item(step.text, noteOf(step), step === now ? "fresh" : ""));
  const later = shown.length - start - items.length;
  const folded = steps.length - shown.length;
  if (start) items.unshift(element("li", "rest", `${numeral(start)} before these`));
  if (later) items.push(element("li", "rest", `and ${numeral(later)} more`));
  if (folded) items.push(element("li", "rest", `${numeral(folded)} inside dependencies`));
  fill(byId(id), items);
  showCount(id, steps.length);
  byId(id).scrollTop = 0;
  const fresh = items.find((each) => each.className === "fresh");
  if (fresh) reveal(byId(id), fresh);
}

function showQueues() {
  const { tasks, timers } = model.tasksAndTimers(now);
  showQueue("ticks", model.waiting("tick", now));
  showQueue("frames", model.waiting("frame", now));
  showQueue("microtasks", model.waiting("microtask", now));
  showQueue("tasks", tasks, (step) => step.queue);
  showQueue("timers", timers, (step) => `at ${numeral(step.due)} ms`);
  showQueue("operations", model.waiting("io", now));
  showQueue("awaits", model.waiting("await", now), ({ kind, file, line }) =>
    line ? `${kind}, ${placeName(file, line)}` : kind,
  );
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
  if (!frames.length && run) {
    const { file, line } = now.kind === "await" ? now : run;
    frames.push(item(run.text, placeName(file, line), run === now ? "fresh" : ""));
  }
  fill(byId("stack"), frames);
  showCount("stack", frames.length);
  byId("stack").scrollTop = 0;
}

/** As many of the steps that are shown, on one side of this one, as could be in the log.
 * @param {1 | -1} direction */
function neighbours(direction) {
  const steps = [];
  for (let step = now; steps.length < LOG_LENGTH - 1; steps.push(step)) {
    step = model.seek(step, direction, isShown);
    if (!step) break;
  }
  return steps;
}

function showLog() {
  const after = neighbours(1);
  const before = neighbours(-1).slice(0, Math.max(LOG_LENGTH >> 1, LOG_LENGTH - 1 - after.length));
  const steps = [...before.reverse(), now, ...after].slice(0, LOG_LENGTH);
  const links = steps.map((step) => {
    const link = element("a", step.within ? "inner" : "", ...describe(step));
    link.classList.toggle("future", step.number > now.number);
    link.setAttribute("href", `#${step.number}`);
    link.dataset.step = String(step.number);
    if (step === now) link.setAttribute("aria-current", "step");
    return link;
  });
  const hadFocus = byId("log").contains(document.activeElement);
  fill(byId("log"), links.map((link) => element("li", "", link)));
  if (hadFocus) links[steps.indexOf(now)].focus({ preventScroll: true });
}

// The address

const stepInAddress = () => parseInt(location.hash.slice(1), 10) || 1;

function updateAddress() {
  if (stepInAddress() !== now.number) history.replaceState(null, "", `#${now.number}`);
}

function updateAddressSoon() {
  if (addressTimer) return;
  addressTimer = setTimeout(() => {
    addressTimer = 0;
    updateAddress();
  }, ADDRESS_INTERVAL);
}

// Moving

/** @param {number} number */
function goTo(number) {
  const count = model.steps.length;
  now = model.at(Math.min(Math.max(number, 1), count));
  slider.value = String(now.number);
  byId("position").textContent = `step ${now.number} of ${count} · ${numeral(now.time)} ms`;
  source.show(now.file, now.line);
  showCount("output", output.show(now));
  for (const show of [showCaption, showPhases, showQueues, showStack, showLog]) show();
  updateAddressSoon();
  if (now.number === count && player) togglePlaying();
}

/** Goes to the next step that is shown and passes `test`, or else to that end of the trace.
 * @param {1 | -1} direction @param {(step: Step) => boolean} test */
function advance(direction, test = () => true) {
  const found = model.seek(now, direction, (step) => isShown(step) && test(step));
  goTo(found?.number ?? direction * Infinity);
}

/** A jump that Back undoes. @param {Step} step */
function jumpTo(step) {
  if (step !== now) history.pushState(null, "", `#${step.number}`);
  goTo(step.number);
}

/** @param {boolean} isPlaying */
function setPlaying(isPlaying) {
  clearInterval(player);
  player = isPlaying ? setInterval(() => advance(1), PLAY_INTERVAL / Number(speed.value)) : 0;
  byId("play").textContent = isPlaying ? "Pause" : "Play";
}

function togglePlaying() {
  if (!player && now.number === model.steps.length) goTo(1);
  setPlaying(!player && model.steps.length > 1);
}

/** @type {Record<string, () => void>} */
const ACTIONS = {
  first: () => goTo(1),
  back: () => advance(-1),
  forward: () => advance(1),
  last: () => goTo(Infinity),
  play: togglePlaying,
};

/** @type {Record<string, () => void>} */
const KEYS = {
  Home: ACTIONS.first,
  ArrowLeft: ACTIONS.back,
  ArrowRight: ACTIONS.forward,
  End: ACTIONS.last,
  PageUp: () => advance(-1, ({ kind }) => kind === "run"),
  PageDown: () => advance(1, ({ kind }) => kind === "run"),
  p: togglePlaying,
  P: togglePlaying,
};

// Findings

/** With what is between backquotes as code. @param {string} text */
const prose = (text) => text.split("`").map((part, at) => (at % 2 ? element("code", "", part) : part));

/** A button that goes to the last step at the place, or else just shows it. @param {Place} place */
function placeButton({ file, fileIndex, line, text, code }) {
  const parts = [element("b", "", `${file}:${line}`), " ", ...prose(text), " ", element("code", "excerpt", code)];
  const button = element("button", "", ...parts);
  button.onclick = () => {
    const step = model.steps.findLast((each) => each.file === fileIndex && each.line === line);
    if (step) jumpTo(step);
    source.show(fileIndex, line);
    byId("source-card").scrollIntoView({ block: "nearest" });
  };
  return element("li", "", button);
}

/** @param {Finding} finding @param {number} index */
function findingCard({ title, places }, index) {
  const card = element("details", "card", element("summary", "", ...prose(title)), element("ol", "", ...places.map(placeButton)));
  card.toggleAttribute("open", index === 0);
  return card;
}

for (const [id, action] of Object.entries(ACTIONS)) byId(id).onclick = action;
speed.onchange = () => setPlaying(Boolean(player));
showsAll.onchange = () => goTo(now.number);
slider.max = String(model.steps.length);
slider.oninput = () => {
  const wanted = slider.valueAsNumber;
  const direction = wanted > now.number ? 1 : -1;
  if (wanted !== now.number) advance(direction, ({ number }) => (number - wanted) * direction >= 0);
};

document.onkeydown = (event) => {
  const isTaken = event.altKey || event.ctrlKey || event.metaKey || event.target === speed;
  if (isTaken || !Object.hasOwn(KEYS, event.key)) return;
  event.preventDefault();
  KEYS[event.key]();
};

// A click may follow a link, and then Back must find the step that was left.
document.addEventListener("click", updateAddress, { capture: true });
onpopstate = () => goTo(stepInAddress());

// A click on a line goes to its next step, and from its last to its first.
byId("source").onclick = ({ target }) => {
  const line = Number(/** @type {Element} */ (target).closest(".line")?.getAttribute("data-line"));
  const isThere = (/** @type {Step} */ step) => step.line === line && step.file === source.file && isShown(step);
  const found = model.seek(now, 1, isThere) ?? model.steps.find(isThere);
  if (found && getSelection()?.isCollapsed) jumpTo(found);
};

byId("loop").textContent = `${data.loop} loop`;
byId(data.isCut ? "cut" : "summary").textContent = data.summary;
byId("cut").hidden = !data.isCut;
byId("problems").append(...data.findings.map(findingCard));
byId("problems").hidden = !data.isCut && !data.findings.length;
byId("unfold").hidden = !model.steps.some(({ isInternal }) => isInternal);
showsAll.checked = data.showsAll;
byId(isPage ? "ticks" : "frames").parentElement?.toggleAttribute("hidden");
goTo(stepInAddress());
