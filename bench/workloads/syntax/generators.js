// A pipeline of generators, and a recursive one.
function* range(end) {
  for (let n = 0; n < end; n++) yield n;
}

function* map(source, change) {
  for (const item of source) yield change(item);
}

function* leaves(depth) {
  if (!depth) return yield 1;
  yield* leaves(depth - 1);
  yield* leaves(depth - 1);
}

function main() {
  let sum = 0;
  for (let i = 0; i < 40000; i++) {
    for (const n of map(range(100), (item) => item * i)) sum = (sum + n) % 1000003;
    for (const leaf of leaves(4)) sum += leaf;
  }
  return sum;
}

const start = Date.now();
console.log(main(), Date.now() - start);
