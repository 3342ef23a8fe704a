// What the original and the lowered code print, side by side.
import { byId, element } from "../cli/pages/page.js";
import { runInSandbox } from "./sandbox.js";

/** Fills the pane `id` as the code runs.
 * @param {string} id @param {string} runner @param {string} code @param {AbortSignal} signal */
async function runInto(id, runner, code, signal) {
  const pane = byId(id);
  /** @type {HTMLElement[]} */
  const rows = [];
  /** @param {import("./sandbox.js").Line} line */
  function onLine({ stream, text }) {
    for (const each of text.split("\n")) rows.push(pane.appendChild(element("div", `line ${stream}`, each)));
  }
  const ending = await runInSandbox(runner, code, onLine, signal);
  if (ending || !rows.length) pane.append(element("div", "line comment", ending || "It printed nothing."));
  return { rows, wasStopped: Boolean(ending) };
}

/** Runs both at once, and says whether they agree.
 * @param {string} runner workers/runner.js @param {string} original @param {string} lowered @param {AbortSignal} signal */
export async function compareRuns(runner, original, lowered, signal) {
  byId("original-output").replaceChildren();
  byId("lowered-output").replaceChildren();
  const runs = await Promise.all([
    runInto("original-output", runner, original, signal),
    runInto("lowered-output", runner, lowered, signal),
  ]);
  const [left, right] = runs.map(({ rows }) => rows);
  const wasStopped = runs.some((run) => run.wasStopped);
  // A run that was stopped may only have been slower.
  const count = Math[wasStopped ? "min" : "max"](left.length, right.length);
  for (let index = 0; index < count; index++) {
    if (left[index]?.isEqualNode(right[index] ?? null)) continue;
    for (const row of [left[index], right[index]]) row?.classList.add("lit");
    return `They differ from line ${index + 1}.`;
  }
  return wasStopped ? "The same, as far as both ran." : "The same output.";
}
