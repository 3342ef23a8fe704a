// Defaults and keys that await run only when needed, in order, and rest leaves out an awaited key.
const log = [], wait = v => (log.push("wait " + v), v);
(async () => {
  const { a = await wait("a"), b = await wait("b"), [await wait("c")]: c, ...rest } = { a: 1, c: 3, d: 4 };
  let x, y, z;
  [x = await wait("x"), [y = await wait(x)] = [], ...z] = await [undefined, undefined, 7, 8];
  try { throw {}; } catch ({ message = await wait("message") }) { log.push(message); }
  for (const { n = await wait("n") } of [{}, { n: 0 }]) log.push(n);
  console.log(log.join());
  console.log(JSON.stringify([a, b, c, rest, x, y, z]));
})();
