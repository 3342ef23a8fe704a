// Async code between the items of a list leaves the others in order.
const log = [], f = (...a) => a.length, note = v => (log.push(v), v);
var a = note(1), b = note(2), c = async () => note(5), d = note(3), e = note(4);
async function main() { const [x, y = await 2, , ...z] = [note(6), undefined, 0, 7], { p, q = await 8, ...r } = { p: 1, s: 9 };
  console.log(f(1, 2, await 3, ...[4, 5], 6,), (note(7), note(8), await c(), x + y + z + p + q + r.s), log.join('')); }
main();
