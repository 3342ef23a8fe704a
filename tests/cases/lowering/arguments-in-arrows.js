// An async arrow shares the arguments binding of the function around it, unless it declares its own.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ':', String(v)); },
    function (e) { console.log(label + ': threw', e.name); });
}
function read() { return (async () => (async () => [...arguments, { arguments }.arguments.length])())(9, 9); }
function later() { const f = async () => arguments; arguments = 'changed'; return f(); }
function write() { return (async () => { arguments = await 'written'; })().then(() => arguments); }
function parameter() { return (async (arguments) => arguments)('own'); }
function variable() { return (async () => { var arguments; return typeof arguments; })(); }
function block() { return (async () => { { let arguments = 'inner'; } return arguments[0]; })(); }
function declared() { return (async () => { function arguments() { return 'fn'; } return arguments(); })(); }
function inner() { return (async () => (function () { return arguments[0]; })('inner') + arguments[0])(); }
function strict() { 'use strict'; return (async (a = arguments[1]) => a + arguments.length)(); }
function names() { return (async () => ({ arguments: 1, m: { arguments() { return 2; } } }).m.arguments() + arguments[0])(); }
for (const f of [read, later, write, parameter, variable, block, declared, inner, strict, names]) t(f.name, () => f('a', 'b'));
