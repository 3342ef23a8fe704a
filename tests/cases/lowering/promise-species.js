// `await` and an async function's promise ignore the species and the `constructor` of promises.
let made = 0;
class Other extends Promise { constructor(run) { super(run); made++; } }
async function never() { return 1; }
async function once(value) { return await value; }
async function twice(value) { await value; return await value; }
async function report(label) {
  const results = [never(), once(1), once(never()), twice(1), twice(never())];
  for (const result of results) await result;
  console.log(label, made, results.map((result) => Object.getPrototypeOf(result) === Promise.prototype).join());
}
(async () => {
  const original = Object.getOwnPropertyDescriptor(Promise, Symbol.species);
  Object.defineProperty(Promise, Symbol.species, { value: Other });
  await report('species');
  Object.defineProperty(Promise, Symbol.species, original);
})();
