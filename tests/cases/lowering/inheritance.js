// Async methods override, inherit and call each other across a chain of classes.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ':', String(v)); },
    function (e) { console.log(label + ': threw', e.name); });
}
class A { async m(x) { return 'a' + await x; } static async s() { return this.name; } async *g() { yield 'a'; } }
class B extends A { async m(x) { return 'b' + await super.m(x); } static async s() { return 'b' + await super.s(); } async *g() { yield* super.g(); yield 'b'; } }
const mixin = Base => class extends Base { async m(x) { return 'x' + await super.m(x); } };
class C extends mixin(mixin(B)) {}
t('instance', () => new C().m(1));
t('static', () => C.s());
t('generator', async () => { let s = ''; for await (const v of new C().g()) s += v; return s; });
t('patched', () => { const old = A.prototype.m; A.prototype.m = function (x) { return old.call(this, x + 1); }; return new B().m(1); });
t('frozen', () => { class F { async m() { return 'frozen'; } static { Object.freeze(this.prototype); } } return new F().m(); });
