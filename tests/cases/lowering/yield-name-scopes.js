// A variable named yield resolves as written, whichever scopes declare it.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ':', String(v)); },
    function (e) { console.log(label + ': threw', e.name); });
}
var yield = function () { 'use strict'; return 'outer ' + typeof this; };
async function mixed() { const before = yield(); { let yield = 'block'; await 0; return before + yield; } }
async function nested() { return (function (yield) { return yield; })('parameter') + (() => yield())(); }
async function real() { function* g() { yield 'real'; } return g().next().value + typeof yield; }
async function pattern() { var { yield = 'default' } = {}; return yield; }
async function escaped() { var yi\u0065ld = 'escaped'; return await yield; }
const self = async function yield(n) { return n ? yield(n - 1) : yield.name; };
const o = { async m() { return yield(); } };
for (const f of [mixed, nested, real, pattern, escaped, o.m]) t(f.name, f);
t('own name', () => self(2));
t('in a block', () => { { async function inBlock() { return yield(); } var p = inBlock(); } return p.then(v => v + typeof inBlock); });
t('declared so', () => { async function yield() { return 'declared'; } return yield(); });
