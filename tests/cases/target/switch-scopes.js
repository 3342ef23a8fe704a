// A switch has one scope for its cases, fresh in each turn, which closures and patterns share.
const reads = [];
for (const [kind, n = 0] of [["a", 1], ["b"], ["c", 3]]) {
  switch (kind) {
    case "a": let shared = n;
    case "b": reads.push(() => { try { return shared; } catch (e) { return e.name; } }); break;
    default: { const { shared = n * 2 } = {}; class Local { v = shared; } reads.push(() => new Local().v); }
  }
}
console.log(reads.map(read => read()).join());
