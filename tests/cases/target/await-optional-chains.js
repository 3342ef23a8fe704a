// A chain keeps its receiver and its short circuit across await, and skips the awaits that it cuts off.
const log = [], wait = v => (log.push("wait " + typeof v), v);
const box = { n: 1, get(k) { return this[k]; }, inner: { n: 2, get(k) { return this[k]; } } }, none = null;
(async () => {
  log.push(box?.get(await wait("n")), none?.get(await wait("n")), (await wait(box))?.inner.get?.(await wait("n")));
  log.push(box[await wait("get")]?.(...await wait(["n"])), (box.inner?.get)(await wait("n")));
  log.push(delete (await box)?.[await "n"], box.n, none?.[await wait(0)] ?? await wait("fallback"));
  console.log(log.map(String).join());
})();
