// A namespace's exports are still reached where something inside has the namespace's own name.
namespace Box {
  export let size = 1;
  export function grow(Box: number) { size += Box; return { size, Box }; }
  export namespace Box { export const inner = size + 1; }
  export class Lid { size = size; static of(size: number) { return size; } }
}
console.log(JSON.stringify([Box.grow(2), Box.Box.inner, new Box.Lid(), Box.Lid.of(9)]));
const size = "outer";
namespace Other { export const seen = size; }
console.log(Other.seen);
