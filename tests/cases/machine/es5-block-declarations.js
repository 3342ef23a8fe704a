// Async functions declared in blocks are scoped to them, even on an engine without block scope.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ":", String(v)); },
    function (e) { console.log(label + ": threw", e.name || e); });
}
var f = 'outer';
t('block', function () { { var p = f(); async function f() { return await 'inner'; } } return p.then(function (v) { return v + typeof f; }); });
t('switch', function () { switch (f) { case 'outer': return f(); default: async function f() { return 'case'; } } });
t('each turn', function () { var fs = []; for (var i = 0; i < 2; i++) { fs.push(f); async function f() {} } return fs[0] === fs[1]; });
t('mutual', function () { 'use strict'; if (true) { async function a(n) { return n ? b(n - 1) : 'done'; } async function b(n) { return a(n); } return a(2); } });
t('in async code', async function () { var s = ''; for (var i = 0; i < 2; i++) { s += await f(); async function f() { return i; } } return s + f; });
