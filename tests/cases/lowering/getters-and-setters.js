// Accessors around async code are left as they are.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ':', String(v)); },
    function (e) { console.log(label + ': threw', e.name); });
}
class A { async m() { return await this.v; } get v() { return (async () => this.#v)(); } set v(x) { this.#v = x; } #v = 'v'; static get async() { return 'getter'; } async get() { return 'get'; } async set() { return 'set'; } async static() { return 'static'; } static async static() { return 'both'; } }
t('class', async () => [await new A().m(), A.async, await new A().get(), await new A().set(), await new A().static(), await A.static()]);
t('object', async () => { const o = { get a() { return this.b(); }, async b() { return 'b'; }, set c(f = async () => {}) { this.d = f.name; } }; o.c = undefined; return await o.a + o.d; });
