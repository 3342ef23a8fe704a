// Static fields and blocks run while a class is defined, and already see its async methods.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ':', String(v)); },
    function (e) { console.log(label + ': threw', e.name); });
}
class A { static early = A.load(1); static async load(x) { return await x + 1; } static { this.tag = this.load[Symbol.toStringTag]; } }
class B { static instance = new B(); ready = this.start(); async start() { await 0; return 'started'; } }
const C = class { static seen = this.name; static async m() { return this.seen; } };
class D { static before; static async before2() { return 'd'; } }
t('field', () => A.early);
t('block', () => A.tag);
t('constructor', () => B.instance.ready);
t('anonymous', () => C.m());
t('no initialiser', () => D.before2());
t('no extra keys', () => Reflect.ownKeys(A).sort().join());
