// A function that never suspends may use eval and with.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ":", String(v)); },
    function (e) { console.log(label + ": threw", e.name || e); });
}
t('eval', () => (async function (a) { let b = 2; eval('var c = 3; arguments[0] = 4'); return [a, b, c, eval('this.id')]; }).call({ id: 'o' }, 1));
t('strict eval', () => (async function (a) { 'use strict'; return eval('arguments[1] + a'); })(1, 2));
t('redeclared', () => (async function (a) { var a; return eval('a'); })('p'));
t('method', () => ({ __proto__: { v: 'v' }, async m() { return eval('super.v'); } }).m());
t('with', async () => { with ({ v: 'in' }) return v; });
t('with beside await', async () => { with (await { v: 'in' }) var r = v; await 0; return r; });
