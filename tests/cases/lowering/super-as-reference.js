// In an async arrow, a super property can be assigned, updated, destructured into and constructed.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ':', String(v)); },
    function (e) { console.log(label + ': threw', e.name); });
}
class Base { get n() { return this.value; } set n(v) { this.value = v; } get K() { return class { id = 'made'; }; } m() { return this.value; } }
class A extends Base {
  value = 1;
  run() { return [
    async () => { super.n = await 2; return this.value; },
    async () => { super.n += await 3; return this.value; },
    async () => [super.n++, ++super['n']],
    async () => { [super.n] = await [10]; ({ a: super.fresh = 4 } = {}); return this.value + this.fresh; },
    async () => { for (super.n of [20]); for await (super.n of [21]); return this.value; },
    async () => { super.n &&= 30; super.n ||= 31; return this.value; },
    async () => new super.K().id + new super[await 'K']().id,
    async () => (super.m)() + super[0, 'm']() + typeof super.missing,
    async () => delete super.n,
    async () => super.missing(),
  ]; }
}
new A().run().forEach((f, i) => t('step ' + i, f));
