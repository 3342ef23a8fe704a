// Spread, patterns, for-of and yield* take generators, strings and arguments, and pull no more than they need.
let pulled = 0;
function* naturals() { for (let n = 1; ; n++) { pulled++; yield n; } }
function* take(count, source) { for (const item of source) { yield item; if (!--count) return; } }
const [one, , three] = naturals();
console.log([one, three, pulled].join());
console.log(Math.max(...take(4, naturals())) + " " + pulled);
function* mixed() { yield* "ab"; yield* arguments; yield* [...arguments].reverse(); }
console.log([...mixed(1, 2)].join(""));
