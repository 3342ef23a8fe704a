// A body with a resource keeps its hoisting, its directives, its names and its generator's return.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ':', String(v)); },
    function (e) { console.log(label + ': threw', e.name); });
}
const log = [], make = n => ({ async [Symbol.asyncDispose]() { log.push(n); } });
t('hoisting', async () => { const early = await inner(); await using r = make(1); return early + plain(); async function inner() { return 'i'; } function plain() { return typeof r; } });
t('directive', async function () { 'use strict'; await using r = null; return typeof this; }.bind(1));
t('generator', async () => { log.length = 0; const g = (async function* () { await using r = make('g'); yield 1; })(); await g.next(); log.push('paused'); await g.return(); return log; });
t('plain generator', () => { const seen = [], g = (function* () { using r = { [Symbol.dispose]() { seen.push('g'); } }; yield 1; })(); g.next(); g.return(); return seen; });
t('method read once', async () => { let n = 0; const o = { get [Symbol.asyncDispose]() { n++; return function () { n += this === o ? 10 : 0; }; } }; { await using r = o; } return n; });
t('function name', async () => { Function.prototype[Symbol.dispose] = () => {}; await using f = () => {}, g = async () => {}; return f.name + g.name; });
t('dead zone', async () => { r; await using r = null; });
t('generator as resource', async () => { const seen = []; { await using g = (async function* () { try { yield; } finally { seen.push('closed'); } })(); await g.next(); } return seen; });
