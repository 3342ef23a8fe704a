// Where the boxes and arrows of a diagram go. The states are one column, in the order of their code.
// An arrow between neighbours is straight; d3-dag gives the others lanes on either side.
import { graph, zherebko } from "d3-dag";

/** @typedef {import("../../node/wasm.cjs").State} State */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {{from: number, to: number, kind: string}} Way */

/** Ways of one kind to one state, such as those from each state in a `try` to its handler. They
 * share a lane, at `x`, which spans the states from `top` to `bottom`.
 * @typedef {{ways: Way[], top: number, bottom: number, x: number}} Bundle */

export const BOX = { width: 200, height: 44 };
const GAP = 24;
const LANE = 9;
// Between a box and the nearest lane, which leaves room for an arrow's head.
const CLEARANCE = 8;
const MARGIN = 8;

/** @param {number} state */
export const topOf = (state) => MARGIN + (state - 1) * (BOX.height + GAP);

/** Sets the `x` of each bundle. @param {number} count of states @param {Bundle[]} bundles */
function assignLanes(count, bundles) {
  /** @type {import("d3-dag").MutGraph<number, undefined>} */
  const column = graph();
  const nodes = Array.from({ length: count }, (_, index) => column.node(index));
  for (let index = 1; index < count; index++) column.link(nodes[index - 1], nodes[index]);
  const links = bundles.map(({ top, bottom }) => column.link(nodes[top - 1], nodes[bottom - 1]));
  const nodeWidth = BOX.width + 2 * CLEARANCE;
  const { width } = zherebko().nodeSize([nodeWidth, BOX.height]).gap([LANE, GAP])(column);
  for (const [index, { points }] of links.entries()) bundles[index].x = MARGIN + points[1][0];
  return { width: width + 2 * MARGIN, centre: MARGIN + nodes[0].x };
}

/** Each bundle meets a side of a box at a height of its own: first those that come from above,
 * then those that pass, then those that lead down. @param {Bundle[]} bundles @param {number} centre
 * @returns {(bundle: Bundle, state: number) => Point} */
function assignPorts(bundles, centre) {
  const ports = bundles.flatMap((bundle) =>
    [bundle.ways[0].to, ...bundle.ways.map(({ from }) => from)].map((state) => {
      const direction = Number(state === bundle.top) - Number(state === bundle.bottom);
      return { bundle, state, side: Math.sign(bundle.x - centre), order: direction / Math.abs(bundle.x - centre) };
    }),
  );
  ports.sort((a, b) => a.order - b.order);
  const bySide = Map.groupBy(ports, ({ state, side }) => state * side);
  return (bundle, state) => {
    const side = Math.sign(bundle.x - centre);
    const here = bySide.get(state * side) ?? [];
    const share = (here.findIndex((port) => port.bundle === bundle) + 1) / (here.length + 1);
    return { x: centre + (side * BOX.width) / 2, y: topOf(state) + share * BOX.height };
  };
}

/** A way to the state above, to the one below, or to the same. @param {Way} way @param {number} x @returns {Point[]} */
function shortRoute({ from, to }, x) {
  const top = topOf(Math.min(from, to)) + BOX.height;
  const ends = [{ x, y: top }, { x, y: top + GAP }];
  if (from !== to) return from < to ? ends : ends.reverse();
  const y = top + GAP * 0.7;
  return [{ x: x - LANE, y: top }, { x: x - LANE, y }, { x: x + LANE, y }, { x: x + LANE, y: top }];
}

/** @param {State[]} states */
export function layOut(states) {
  const ways = states.flatMap(({ state, successors }) =>
    successors.map((way) => ({ from: state, to: way.state, kind: way.kind })),
  );
  const { short = [], long = [] } = Object.groupBy(ways, ({ from, to }) => (Math.abs(to - from) > 1 ? "long" : "short"));
  const bundles = Array.from(Map.groupBy(long, ({ to, kind }) => `${kind} ${to}`).values(), (ways) => ({
    ways,
    top: Math.min(ways[0].from, ways[0].to),
    bottom: Math.max(ways[ways.length - 1].from, ways[0].to),
    x: 0,
  }));
  const { width, centre } = assignLanes(states.length, bundles);
  const portOf = assignPorts(bundles, centre);
  const inLanes = bundles.flatMap((bundle) =>
    bundle.ways.map((way) => {
      const [start, end] = [portOf(bundle, way.from), portOf(bundle, way.to)];
      return { ...way, points: [start, { x: bundle.x, y: start.y }, { x: bundle.x, y: end.y }, end] };
    }),
  );
  const inGaps = [...Map.groupBy(short, ({ from, to }) => Math.min(from, to)).values()].flatMap((inGap) =>
    inGap.map((way, index) => ({ ...way, points: shortRoute(way, centre + (index - (inGap.length - 1) / 2) * 3 * LANE) })),
  );
  return { width, height: topOf(states.length + 1), left: centre - BOX.width / 2, arrows: [...inLanes, ...inGaps] };
}
