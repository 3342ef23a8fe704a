// An async method of an object literal finds super through that object, also after it is copied.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ':', String(v)); },
    function (e) { console.log(label + ': threw', e.name); });
}
const base = { hi(x) { return 'hi ' + this.id + x; }, get g() { return this.id; }, set s(v) { this.stored = v; } };
const o = { __proto__: base, id: 'o', async m() { return super.hi(await 1); }, other: 1, async *g() { yield super.g; }, async write() { super.s = await 'w'; return this.stored; } };
const spread = { __proto__: base, id: 's', async m() { await 0; return super.hi(2) + (async () => super.g).name; }, ...{ extra: 1 } };
t('call', () => o.m());
t('copied', () => ({ id: 'copy', m: o.m }).m());
t('generator', async () => (await o.g().next()).value);
t('setter', () => o.write());
t('before a spread', () => spread.m());
t('replaced', () => ({ async m() { return super.x; }, m: function* () {} }).m().next().done);
t('replaced by spread', () => ({ async m() { return super.x; }, ...{ m: () => 'spread' } }).m());
t('tag', () => o.m[Symbol.toStringTag] + Object.keys(o));
t('new prototype', () => { Object.setPrototypeOf(o, { hi: () => 'other' }); return o.m(); });
