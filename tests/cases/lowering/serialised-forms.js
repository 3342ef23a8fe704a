// Each way of sending a function as text carries all that it needs.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ':', String(v)); },
    function (e) { console.log(label + ': threw', e.name); });
}
const revive = text => new Function('return ' + text)();
const page = { evaluate: (f, ...a) => revive(String(f))(...a), $eval: (s, f) => revive('' + f)(s), waitForFunction: f => revive(`${f}`)() };
t('function', () => page.evaluate(async function (a, { b }) { return await a + b + arguments.length; }, 1, { b: 2 }));
t('named', () => page.evaluate(async function down(n) { return n ? down(n - 1) : 'bottom'; }, 2));
t('second argument', () => page.$eval('p', async s => { for await (const c of s) return c; }));
t('plain arrow', () => page.waitForFunction(() => (async () => await 'inner')()));
t('class inside', () => page.evaluate(async () => { class A { async *g() { yield 'g'; } async #p() { return 'p'; } p() { return this.#p(); } } return (await new A().g().next()).value + await new A().p(); }));
t('toString', () => revive((async x => await x).toString())('s'));
t('template', () => revive(`(${async function* () { yield 't'; }})`)().next().then(r => r.value));
t('concatenated', () => revive('(' + async function () { return 'c'; } + ')')());
t('still callable here', () => ({ evaluate: f => f(1, 2, 3).then(v => [v, f.length, f[Symbol.toStringTag]]) }).evaluate(async (a, b = 0, ...c) => a + b + c[0]));
t('rejects', () => page.evaluate(async ({ a }) => a, null));
