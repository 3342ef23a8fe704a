// Sloppy code may assign to a call. It runs the call, and throws before the value is evaluated.
const log = [];
const f = (x) => log.push("f" + x), o = { f };
const value = async () => log.push("value");
const runs = [
  async () => { f(1) = await value(); },
  async () => { (f(await 2)) += await value(); },
  async () => { o.f(await 3)++; },
  async () => { for (f(4) in { a: 1 }) await value(); },
  async () => { for await (f(5) of [1]) await value(); },
  async () => { if (await false) f(6) = 1; log.push("skipped"); },
];
(async () => {
  for (const run of runs) await run().catch((error) => log.push(error.name));
  console.log(log.join());
})();
