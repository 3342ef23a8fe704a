// Lights up, in each pane and in the diagram, what belongs to the token or the state that is chosen.
import { describeState, Diagram } from "./diagram.js";
import { byId, printable } from "./page.js";
import { Tokens } from "./tokens.js";

/** @typedef {import("./tokens.js").Range} Range */
/** @typedef {import("../../node/wasm.cjs").Inspection} Inspection */
/** @typedef {Inspection["functions"][number]} Described */
/** @typedef {"source" | "generator" | "machine"} Form */

/** A click or a key pins what it chooses, and then hovering does nothing. Typing takes the pin away.
 * @typedef {"hover" | "click" | "key" | "typing"} Means */
/** @typedef {(index: number, means: Means) => void} OnPoint with a token or a state, or -1 for none */
/** Tokens of one form: those that stand for the chosen one, and those whose rows belong to it.
 * @typedef {{linked: number[], near: number[]}} Light */
/** @typedef {{onPoint: OnPoint, light(light: Light, mayScroll: boolean): void}} Pane */

// How far along a line of the source a token's neighbourhood reaches.
const MOST_NEIGHBOURS = 40;
const HINT = "Point at code or at a state to see what belongs to it. A click or the arrow keys pin it.";

/** @param {Range} range @param {number} index */
const holds = ({ start, end }, index) => start <= index && index < end;

/** The data of a page, with its listings ready for use. @param {Omit<Inspection, "diagnostics">} data */
export const readInspection = (data) => ({
  functions: data.functions,
  source: new Tokens(data.source),
  generator: new Tokens(data.generator),
  machine: new Tokens(data.machine ?? []),
  isRefused: !data.machine,
});

/** @typedef {ReturnType<typeof readInspection>} InspectedFile */

/** @param {InspectedFile} file @param {Described | undefined} only @param {Form} form @returns {Range} */
export const rangeOf = (file, only, form) => only?.[form] ?? { start: 0, end: file[form].count };

/** The tokens around `index` up to a line break or a `;`, since a minified file is all one line.
 * @param {Tokens} source @param {number} index @returns {Range} */
function neighbourhood(source, index) {
  const ends = (/** @type {number} */ at) => source.at(at).isBreak || source.at(at).text === ";";
  let [start, last] = [index, index];
  while (start > Math.max(0, index - MOST_NEIGHBOURS) && !ends(start - 1)) start--;
  while (last < Math.min(source.count - 1, index + MOST_NEIGHBOURS) && !ends(last)) last++;
  return { start, end: last + 1 };
}

/** @param {InspectedFile} file */
function whyNoStates({ isRefused, source }) {
  if (isRefused) return "The state-machine form refuses this code.";
  for (let index = 0; index < source.count; index++) {
    const { text, className } = source.at(index);
    if (text === "await" && className === "keyword") {
      return "There is no async function here. Top-level await is in no function, so it has no states.";
    }
  }
  return "There is no async function here, so there are no states.";
}

export class Links {
  #diagram = new Diagram(byId("states-card"));
  #file = readInspection({ file: "", functions: [], source: [], generator: [], machine: [], messages: [] });
  /** @type {[Form, Pane][]} */
  #panes = [];
  /** The function that the panes are limited to. @type {Described | undefined} */
  #only;
  /** The function in the diagram. @type {Described | undefined} */
  #drawn;
  #chosen = "";
  #isPinned = false;

  constructor() {
    this.#diagram.onPoint = (state, means) => this.#choose(undefined, state, means);
    addEventListener("keydown", ({ key }) => key === "Escape" && this.#choose(undefined, -1, "key"));
  }

  /** @param {InspectedFile} file @param {Partial<Record<Form, Pane>>} panes which show that file
   * @param {Described} [only] the one function that they show, if not the whole file
   * @param {number} [origin] a token of the source, whose function is to be drawn */
  show(file, panes, only, origin = -1) {
    this.#file = file;
    this.#only = only;
    this.#panes = /** @type {[Form, Pane][]} */ (Object.entries(panes));
    for (const [form, pane] of this.#panes) pane.onPoint = (token, means) => this.#choose(form, token, means);
    this.#drawn = undefined;
    this.#draw(this.#functionAround(origin) ?? file.functions[0]);
    if (!this.#drawn) this.#diagram.showNone(whyNoStates(file));
    this.#choose(undefined, -1, "key");
  }

  /** @param {number} origin */
  #functionAround(origin) {
    return this.#only ?? this.#file.functions.findLast(({ source }) => holds(source, origin));
  }

  /** @param {Described | undefined} described */
  #draw(described) {
    if (!described?.machine || described === this.#drawn) return;
    this.#drawn = described;
    this.#diagram.show(described.name, described.machine.states);
  }

  /** @param {Form | undefined} form of a token; a state has none @param {number} index @param {Means} means */
  #choose(form, index, means) {
    if (means === "click" && this.#isPinned && this.#chosen === `${form} ${index}`) index = -1;
    const chosen = `${form} ${index}`;
    if (means === "hover" && (this.#isPinned || chosen === this.#chosen)) return;
    this.#chosen = chosen;
    this.#isPinned = index >= 0 && (means === "click" || means === "key");
    const { state, lightOf } =
      index < 0
        ? { state: undefined, lightOf: () => ({ linked: [], near: [] }) }
        : form
          ? this.#linkToken(form, index)
          : this.#linkState(index);
    // What is under the pointer must not move.
    for (const [each, pane] of this.#panes) pane.light(lightOf(each), each !== form || means === "key");
    this.#diagram.light(state?.state ?? 0, Boolean(form) || means === "key");
    const words = [
      form && index >= 0 && this.#describeToken(form, index),
      state && describeState(state),
      this.#isPinned && "Pinned: Escape or a second click lets go.",
    ];
    byId("status").textContent = printable(words.filter(Boolean).join(" ")) || HINT;
  }

  /** @param {Form} form @param {number} index */
  #describeToken(form, index) {
    const origin = this.#file[form].originOf(index);
    if (origin < 0) return "This stands for nothing in the source.";
    const { source } = this.#file;
    return `“${source.at(origin).text.slice(0, 40)}”, line ${source.placeOf(origin).line}.`;
  }

  /** The tokens on show of a form whose origins pass a test.
   * @param {Form} form @param {(origin: number) => boolean} isWanted */
  #find(form, isWanted, { start, end } = rangeOf(this.#file, this.#only, form)) {
    const tokens = this.#file[form];
    const found = [];
    for (let index = start; index < end; index++) {
      if (isWanted(tokens.originOf(index)) && tokens.isVisible(index)) found.push(index);
    }
    return found;
  }

  /** @param {Form} form @param {number} index */
  #linkToken(form, index) {
    const { source, machine } = this.#file;
    const origin = this.#file[form].originOf(index);
    const around = origin < 0 ? { start: 0, end: 0 } : neighbourhood(source, origin);
    const isNear = (/** @type {number} */ other) => holds(around, other);
    this.#draw(this.#functionAround(origin));
    const states = this.#drawn?.machine?.states ?? [];
    const stateOf = (/** @type {number} */ token) => states.find((state) => holds(state, token));
    // One line of the source may be spread over many states. That of the nearest token is the one.
    const distance = (/** @type {number} */ token) => Math.abs(machine.originOf(token) - origin);
    const nearest = () => this.#find("machine", isNear).filter(stateOf).sort((a, b) => distance(a) - distance(b))[0];
    return {
      state: stateOf(form === "machine" ? index : nearest()),
      /** @param {Form} each @returns {Light} */
      lightOf: (each) => {
        const near = this.#find(each, isNear);
        const linked = near.filter((token) => this.#file[each].originOf(token) === origin);
        return each === form ? { linked: [index, ...linked], near: [index, ...near] } : { linked, near };
      },
    };
  }

  /** @param {number} number */
  #linkState(number) {
    const state = this.#drawn?.machine?.states[number - 1];
    const own = this.#find("machine", () => true, state);
    const origins = new Set(own.map((token) => this.#file.machine.originOf(token)));
    origins.delete(-1);
    return {
      state,
      /** @param {Form} each @returns {Light} */
      lightOf: (each) => ({
        linked: [],
        near: each === "machine" ? own : this.#find(each, (origin) => origins.has(origin)),
      }),
    };
  }
}
