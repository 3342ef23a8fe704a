// A machine's states, one below the other. Ways forward run down the right, and ways back up the
// left, each in the nearest lane that is free.

/** @typedef {{state: number, kind: string}} Edge */
/** @typedef {{state: number, line: number, successors: Edge[], returns: boolean, kept: string[], start: number, end: number}} State */

const BOX = { width: 216, height: 44, gap: 26 };
const LANE = 13;
const MARGIN = 12;
const MOST_CHARACTERS = 28;

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @param {number} state */
const topOf = (state) => (state - 1) * (BOX.height + BOX.gap);

/** @param {State} state */
function drawState({ state, line, kept, returns }) {
  const keeps = kept.length ? `keeps ${kept.join(", ")}` : "";
  const short = keeps.length > MOST_CHARACTERS ? `${keeps.slice(0, MOST_CHARACTERS - 1)}…` : keeps;
  const y = keeps ? 19 : 27;
  const note = `line ${line}${returns ? ", may end" : ""}`;
  return shape(
    "g",
    { class: "state", "data-state": state, transform: `translate(0 ${topOf(state)})` },
    shape("title", {}, keeps || note),
    shape("rect", { width: BOX.width, height: BOX.height, rx: 8 }),
    shape("text", { class: "name", x: 10, y }, `state ${state}`),
    shape("text", { x: BOX.width - 10, y, "text-anchor": "end" }, note),
    shape("text", { class: "kept", x: 10, y: 36 }, short),
  );
}

/** @param {string} kind @param {string} path @param {number} x @param {number} y @param {number} angle of the head */
function drawArrow(kind, path, x, y, angle) {
  const transform = `translate(${x} ${y}) rotate(${angle})`;
  return shape(
    "g",
    { class: kind },
    shape("path", { class: `edge ${kind}`, d: path }),
    shape("path", { class: "head", d: "M0 0 L-8 -4.5 V4.5 Z", transform }),
  );
}

/** @param {string} kind @param {number} from @param {number} to @param {number} lane from 1 */
function drawDetour(kind, from, to, lane) {
  const side = to > from ? 1 : -1;
  const x = to > from ? BOX.width : 0;
  const far = x + side * (8 + lane * LANE);
  const start = topOf(from) + BOX.height * (to > from ? 0.72 : 0.6);
  const end = topOf(to) + BOX.height * 0.28;
  const bend = 6 * side;
  const path =
    `M${x} ${start} H${far - bend} q${bend} 0 ${bend} ${bend} ` +
    `V${end - bend} q0 ${bend} ${-bend} ${bend} H${x + bend}`;
  return drawArrow(kind, path, x, end, to > from ? 180 : 0);
}

/** Ways of one kind to one state share a lane. @param {{from: number, state: number, kind: string}[]} edges */
function drawDetours(edges) {
  const bundles = Map.groupBy(edges, ({ state, kind }) => `${state} ${kind}`);
  const spans = Array.from(bundles.values(), (bundle) => {
    const ends = [bundle[0].from, bundle[bundle.length - 1].from, bundle[0].state];
    return { bundle, low: Math.min(...ends), high: Math.max(...ends), lane: 0 };
  }).sort((a, b) => a.high - a.low - (b.high - b.low));
  for (const span of spans) {
    const crossed = spans.filter(({ low, high }) => low < span.high && high > span.low);
    const taken = new Set(crossed.map(({ lane }) => lane)).add(0);
    while (taken.has(span.lane)) span.lane++;
  }
  return {
    width: spans.reduce((most, { lane }) => Math.max(most, 8 + lane * LANE), 0),
    arrows: spans.flatMap(({ bundle, lane }) =>
      bundle.map(({ from, state, kind }) => drawDetour(kind, from, state, lane)),
    ),
  };
}

/** @param {State[]} states */
export function drawStates(states) {
  const edges = states.flatMap(({ state, successors }) =>
    successors.map((edge) => ({ ...edge, from: state })),
  );
  /** @param {(typeof edges)[number]} edge */
  const isStraight = ({ from, state, kind }) => state === from + 1 && /next|resume/.test(kind);
  const detours = edges.filter((edge) => !isStraight(edge));
  const right = drawDetours(detours.filter(({ from, state }) => state > from));
  const left = drawDetours(detours.filter(({ from, state }) => state <= from));
  const straight = edges.filter(isStraight).map(({ state, kind }) => {
    const x = BOX.width / 2 + (kind === "resume" ? 10 : -10);
    return drawArrow(kind, `M${x} ${topOf(state) - BOX.gap} v${BOX.gap - 6}`, x, topOf(state), 90);
  });
  const width = left.width + BOX.width + right.width + 2 * MARGIN;
  const height = topOf(states.length) + BOX.height + 2 * MARGIN;
  const viewBox = `${-left.width - MARGIN} ${-MARGIN} ${width} ${height}`;
  const diagram = shape("svg", { width, height, viewBox, role: "img", "aria-label": "States" });
  for (const part of [straight, right.arrows, left.arrows, states.map(drawState)].flat()) {
    diagram.append(part);
  }
  return diagram;
}
