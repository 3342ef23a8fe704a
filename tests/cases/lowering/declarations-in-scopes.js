// An async declaration is ready at the top of every kind of scope, after its directives.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ':', String(v)); },
    function (e) { console.log(label + ': threw', e.name); });
}
t('after directive', function () { 'use strict'
  return f().then(v => v + typeof this); async function f() { return 'f'; } }.bind(undefined));
t('arrow body', () => { return f(); async function f() { return 'arrow'; } });
t('catch block', () => { try { throw 'e'; } catch (e) { return f(); async function f() { return e; } } });
t('static block', () => { let p; class A { static { p = f(); async function f() { return 'static'; } } } return p; });
t('default first', () => { switch (0) { default: return f(); case 1: async function f() { return 'default'; } } });
t('in a case test', () => { switch ('AsyncFunction') { case f[Symbol.toStringTag]: return 'tagged'; default: async function f() {} } });
t('parameter', () => (function (f) { async function f() { return 'over'; } return f(); })(1));
t('generator later', () => { async function f() {} function* f() { yield 'plain'; } return f().next().value; });
t('async later', () => { function f() {} async function* f() { yield 'async'; } return f().next().then(r => r.value); });
t('in a generator', () => (function* () { yield f(); async function f() { return 'inside'; } })().next().value);
t('reassigned', () => { async function f() { return typeof f; } const g = f; f = 1; return g(); });
