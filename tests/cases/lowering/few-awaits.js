// Functions that await once or never have drivers of their own, with the same values and ticks.
let tick = 0;
(function count() { if (++tick < 12) Promise.resolve().then(count); })();
const watch = (label, promise) => promise.then(
  (value) => console.log(tick, label, typeof value === 'object' ? 'object' : value),
  (error) => console.log(tick, label, 'threw', error.name || error));
const settled = Promise.resolve('settled');
const thenable = { then(resolve) { resolve('thenable'); } };
const broken = Object.defineProperty(Promise.resolve(), 'constructor', { get() { throw 'broken'; } });

async function never(value) { return value; }
async function once(value) { return await value; }
async function thenReturn(value) { await 0; return value; }
async function caught(value) { try { await value; } catch (error) { return error; } finally { console.log('finally'); } }
async function maybe(value) { if (value) await value; return 'maybe'; }
async function looped() { let turns = 0; do await turns; while (++turns < 3); return turns; }
async function subject() { let sum = 0; for (const n of await [1, 2]) sum += n; return sum; }
async function target() { const o = {}; for (o[await 'k'] of [1, 2]); return o.k; }
async function fails({ missing }) {}
for (const value of [1, undefined, {}, settled, thenable]) for (const f of [never, once, thenReturn, maybe]) watch(f.name, f(value));
for (const f of [looped, subject, target, fails]) watch(f.name, f());
for (const f of [once, caught]) { watch(f.name, f(broken)); watch(f.name, f(Promise.reject('rejected'))); }
const cycle = (async () => { await 0; return cycle; })();
watch('cycle', cycle);
console.log(never(settled) === settled, once(settled) === settled);

// Without a `*`, these must not become operands, constructors, or variables outside their block.
class Members {
  size = 1
  async ['first']() { return 'first'; }
  other = 2
  async in() {}
  static async async() { return this.name; }
  async set() { return 'set'; }
  async #hidden() { return 'hidden'; }
  arrow = async () => this.#hidden();
}
const members = new Members();
for (const promise of [members.first(), Members.async(), members.set(), members.arrow()]) watch('member', promise);
{ async function inner() {} }
console.log(typeof inner, never.length);
