// Random choices that a seed decides.

let state = 0;

/** @param {number} seed */
export function startFrom(seed) {
  state = Math.imul(seed, 0x2545f491);
}

export function random() {
  state = (state + 0x9e3779b9) | 0;
  let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
}

/** @param {number} probability */
export const chance = (probability) => random() < probability;
/** @template V @param {V[]} values */
export const pick = (values) => values[Math.floor(random() * values.length)];
/** @template V @param {((() => V) | false | undefined)[]} options */
export const oneOf = (...options) => pick(options.filter((option) => !!option))();
/** @template V @param {number} most @param {() => V} make */
export const some = (most, make) => Array.from({ length: 1 + Math.floor(random() * most) }, make);
