// A machine's states and the ways between them, which can be pointed at, clicked and reached by keys.
import { BOX, layOut, topOf } from "./diagram_layout.js";
import { element, fill, printable } from "./page.js";

/** @typedef {import("./diagram_layout.js").State} State */
/** @typedef {import("./diagram_layout.js").Point} Point */

const WAY_TITLES = { next: "goes on", resume: "suspends, then resumes", catch: "throws", finally: "runs finally" };
const WAY_PHRASES = { next: "goes on to", resume: "resumes in", catch: "throws to", finally: "runs finally in" };
const MOST_CHARACTERS = 27;
const CORNER = 6;
const HEAD = 8;
const SPARE = 6; // beside what is scrolled to
/** @type {Record<string, number>} */
const STEPS_BY_KEY = {
  ArrowDown: 1,
  ArrowRight: 1,
  ArrowUp: -1,
  ArrowLeft: -1,
  PageDown: 10,
  PageUp: -10,
  End: Infinity,
  Home: -Infinity,
};

/** All that the diagram shows of a state, in words. @param {State} state */
export function describeState({ state, line, kept, successors, returns }) {
  const facts = successors.map((way) => `${WAY_PHRASES[way.kind]} ${way.state}`);
  if (kept.length) facts.unshift(`keeps ${kept.join(", ")}`);
  if (returns) facts.push("may end");
  return [`State ${state}, from line ${line}`, ...facts].join("; ") + ".";
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @param {State} facts @param {number} left */
function drawState(facts, left) {
  const { state, line, kept, returns } = facts;
  const keeps = kept.length ? `keeps ${kept.join(", ")}` : "";
  const short = keeps.length > MOST_CHARACTERS ? `${keeps.slice(0, MOST_CHARACTERS - 1)}…` : keeps;
  const y = keeps ? 19 : 27;
  const transform = `translate(${left} ${topOf(state)})`;
  return shape(
    "g",
    { class: "state", "data-state": state, transform },
    shape("title", {}, describeState(facts)),
    shape("rect", { ...BOX, rx: 8 }),
    shape("text", { class: "name", x: 10, y }, `state ${state}`),
    shape("text", { x: BOX.width - 10, y, "text-anchor": "end" }, `line ${line}${returns ? ", may end" : ""}`),
    shape("text", { class: "kept", x: 10, y: 36 }, short),
  );
}

/** A line with round corners. It is drawn from its head, so that the dashes of arrows that join coincide.
 * @param {import("./diagram_layout.js").Way & {points: Point[]}} way */
function drawArrow({ from, to, kind, points: forward }) {
  const points = forward.toReversed();
  /** @param {Point} corner @param {Point} other */
  function shortOf(corner, other) {
    const share = Math.min(0.5, CORNER / Math.hypot(other.x - corner.x, other.y - corner.y));
    return `${corner.x + (other.x - corner.x) * share} ${corner.y + (other.y - corner.y) * share}`;
  }
  const corners = points
    .slice(1, -1)
    .map((corner, at) => `L${shortOf(corner, points[at])} Q${corner.x} ${corner.y} ${shortOf(corner, points[at + 2])}`);
  const [end, before] = points;
  const angle = (Math.atan2(end.y - before.y, end.x - before.x) * 180) / Math.PI;
  return shape(
    "g",
    { class: `way ${kind}`, "data-from": from, "data-to": to },
    shape("path", { class: "edge", d: `M${end.x} ${end.y} ${corners.join(" ")} L${forward[0].x} ${forward[0].y}` }),
    shape("path", {
      class: "head",
      d: `M0 0 L-${HEAD} -4 V4 Z`,
      transform: `translate(${end.x} ${end.y}) rotate(${angle})`,
    }),
  );
}

/** @param {State[]} states */
function draw(states) {
  const { width, height, left, arrows } = layOut(states);
  const [ways, boxes] = [shape("g", {}), shape("g", {})];
  fill(ways, arrows.map(drawArrow));
  fill(boxes, states.map((state) => drawState(state, left)));
  return shape("svg", { width, height, "aria-hidden": "true" }, ways, boxes);
}

export class Diagram {
  /** @type {import("./links.js").OnPoint} */
  onPoint = () => {};
  #pane = element("div", "");
  #heading = element("h2", "");
  #count = 0;
  /** The state that the keys move from, or 0. */
  #cursor = 0;

  /** @param {HTMLElement} card */
  constructor(card) {
    const pane = Object.assign(this.#pane, { id: "states", tabIndex: 0, role: "group", ariaLabel: "States" });
    const legend = Object.entries(WAY_TITLES).map(([kind, title]) => element("li", kind, title));
    card.append(this.#heading, pane, element("ul", "legend", ...legend));
    /** @param {Event} event */
    const stateOf = ({ target }) =>
      Number(/** @type {Element} */ (target).closest("[data-state]")?.getAttribute("data-state") ?? -1);
    pane.onpointermove = (event) => event.pointerType === "mouse" && this.onPoint(stateOf(event), "hover");
    pane.onpointerleave = (event) => event.pointerType === "mouse" && this.onPoint(-1, "hover");
    pane.onclick = (event) => this.onPoint(stateOf(event), "click");
    pane.onkeydown = (event) => {
      const step = STEPS_BY_KEY[event.key];
      if (!step || !this.#count || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.onPoint(Math.max(1, Math.min(this.#count, this.#cursor + step)), "key");
    };
  }

  /** @param {string} name of the function @param {State[]} states */
  show(name, states) {
    this.#count = states.length;
    this.#cursor = 0;
    this.#heading.textContent = printable(`States of ${name}`);
    this.#pane.replaceChildren(draw(states));
    this.#pane.scrollTo(0, 0);
    this.#reveal(1);
  }

  /** @param {string} reason why there are no states */
  showNone(reason) {
    this.#count = 0;
    this.#heading.textContent = "States";
    this.#pane.replaceChildren(element("p", "reason", reason));
  }

  /** Lights a state, or none for 0, and the arrows that leave it. @param {number} state @param {boolean} mayScroll */
  light(state, mayScroll) {
    if (state) this.#cursor = state;
    this.#pane.classList.toggle("has-light", state > 0);
    for (const each of this.#pane.querySelectorAll(".lit")) each.classList.remove("lit");
    for (const each of this.#pane.querySelectorAll(`[data-state="${state}"], [data-from="${state}"]`)) {
      each.classList.add("lit");
      if (each.matches(".way")) each.parentElement?.append(each); // above the other arrows
    }
    if (state && mayScroll) this.#reveal(state);
  }

  /** Scrolls the pane, and nothing around it, to a state and to as much of its arrows' lanes as fits.
   * @param {number} state */
  #reveal(state) {
    const pane = this.#pane;
    const { left, top } = pane.getBoundingClientRect();
    for (const part of pane.querySelectorAll(`[data-from="${state}"], [data-state="${state}"]`)) {
      const box = part.getBoundingClientRect();
      pane.scrollLeft += Math.max(0, box.right + SPARE - left - pane.clientWidth) + Math.min(0, box.left - SPARE - left);
      const isHidden = box.top < top || box.bottom > top + pane.clientHeight;
      if (isHidden && part.matches(".state")) pane.scrollTop += box.top - top - (pane.clientHeight - box.height) / 2;
    }
  }
}
