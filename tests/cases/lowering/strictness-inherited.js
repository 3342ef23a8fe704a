// Lowering leaves each function as strict or as sloppy as it was.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ':', String(v)); },
    function (e) { console.log(label + ': threw', e.name); });
}
const thisOf = f => f.call(1);
t('class method', () => thisOf(new class { async m() { return typeof this; } }().m));
t('object method', () => thisOf({ async m() { return typeof this; } }.m));
t('in strict function', () => thisOf(function () { 'use strict'; return async function () { return typeof this; }; }()));
t('undefined this', () => (0, async function () { return this === globalThis; })());
t('with', () => (async function () { with ({ a: 'with' }) var r = a; return await r; })());
t('octal', () => (async () => await 010)());
t('repeated parameter', () => (async function (a, a) { return a; })(1, 2));
t('arrow in strict', () => (function () { 'use strict'; return (async () => typeof this)(); }).call(1));
