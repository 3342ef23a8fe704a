// A private async method is one read-only function per class, whatever it is called on.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ':', String(v)); },
    function (e) { console.log(label + ': threw', e.name); });
}
const make = tag => class { async #m(a, b) { return tag + this?.id; } static async *#g() { yield tag; }
  get() { return this.#m; } set() { this.#m = 1; } static has(o) { return #m in o; } static g() { return this.#g; } };
const A = make('a'), B = make('b');
t('same', () => new A().get() === new A().get());
t('per class', async () => (new A().get() === new B().get()) + await new B().get().call({ id: 1 }));
t('no receiver', () => (0, new A().get())());
t('looks', () => { const f = new A().get(); return [f.name, f.length, f[Symbol.toStringTag], A.g().name, A.g()[Symbol.toStringTag]]; });
t('read-only', () => new A().set());
t('brand', () => [A.has(new A()), A.has(new B())]);
t('foreign', () => A.prototype.get.call({}));
