// Defaults that need temporaries keep them apart when the function re-enters itself.
function walk(node, depth = node?.depth ?? 0, next = node?.next?.() ?? null, label = `${depth}:${next && walk(next)}`, all = { ...node, [label]: depth ** 2 }) {
  return Object.keys(all).pop();
}
console.log(walk({ depth: 1, next: () => ({ depth: 2, next: () => ({}) }) }) + " " + walk.length);
const pick = (o, { [o?.key ?? "a"]: found = o?.fallback?.(...[1, 2]), ...rest } = o ?? {}) => JSON.stringify([found, rest]);
console.log(pick() + pick({ key: "b", b: 1 }) + pick({ fallback: Math.max }));
