// Members may be computed, are evaluated once and in order, and `const` enums are objects too.
const calls: string[] = [];
const next = (name: string) => calls.push(name);
const base = 10, prefix = "p";
enum Computed { A = next("a"), B = next("b"), C = base, D, E = 0.5, F, G = 0xff, H }
enum Named { A = prefix + 1, B = prefix, C = `${Computed.D}` }
const enum Direction { Up = -1, Still, Down }
enum Empty {}
enum Quoted { "a-b" = 1, 'c"d', ["e"] = 7, default, }
console.log(JSON.stringify([Computed, Named, Empty, Quoted]) + calls.join());
console.log([Direction.Up, Direction.Still, Direction.Down].join());
