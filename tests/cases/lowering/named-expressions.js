// Inside a named async function expression, the name is the function itself and cannot be changed.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ':', String(v)); },
    function (e) { console.log(label + ': threw', e.name); });
}
const id = f => f;
t('recursion', () => (async function fact(n) { return n ? n * await fact(n - 1) : 1; })(5));
t('identity', () => { const f = async function g() { return id(g) === f; }; return f(); });
t('property', () => { const f = async function g() { return g.calls = (g.calls | 0) + 1; }; f(); return f(); });
t('sloppy write', () => (async function g() { g = 1; return typeof g; })());
t('strict write', () => (async function g() { 'use strict'; g = 1; })());
t('strict this', () => (async function g() { 'use strict'; id(g); return typeof this; }).call(1));
t('shadowed', () => (async function g(g) { return g; })('parameter'));
t('var', () => (async function g() { var g; return typeof g; })());
t('in a default', () => (async function g(a = g.name) { return a; })());
t('generator', async () => { let s = ''; for await (const v of (async function* g(n) { if (n) { yield n; yield* id(g)(n - 1); } })(3)) s += v; return s; });
t('outer unchanged', () => { const g = 'outer'; (async function g() { g(); }); return g; });
t('in a case', () => (async function g() { switch (typeof id) { case 0, g: break; default: return `${'g'}` + { g: 1 }.g; } })());
t('only in a case', () => { const f = async function g(x) { switch (x) { case 0, g: return 'found'; } }; return f(f); });
t('looks', () => { const f = async function g(a, b) { id(g); }; return [f.name, f.length, f[Symbol.toStringTag]]; });
