// Async methods of an object literal keep their keys, names, order and attributes.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ':', String(v)); },
    function (e) { console.log(label + ': threw', e.name); });
}
let conversions = 0;
const key = { toString() { conversions++; return 'made'; } }, named = Symbol('named'), bare = Symbol();
const o = { async a() {}, async 'b c'() {}, async 0x10() {}, async [key]() {}, async [named]() {}, async *[bare]() {}, async [Symbol.iterator]() {},
  async async() {}, async get() {}, async *function() {}, async __proto__() { return 'own'; }, async/**/*/**/z/**/() {} };
console.log(Reflect.ownKeys(o).map(k => '[' + o[k].name + ']').join(''), conversions);
console.log(Object.getPrototypeOf(o) === Object.prototype, Object.keys(o).length);
const p = { __proto__: async function () {} };
console.log('[' + Object.getPrototypeOf(p).name + ']');
t('spread after', () => ({ async m() { return 1; }, ...{ *m() {} } }).m().next().done);
