// A direct eval in an async arrow sees the surroundings of the arrow.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ':', String(v)); },
    function (e) { console.log(label + ': threw', e.name); });
}
function outer(a) { return (async b => eval('[a, b, this.id, arguments.length, typeof new.target]'))('b'); }
function waiting(a) { return (async b => { await 0; return eval('[a, b, this.id]'); })('b'); }
t('never awaits', () => outer.call({ id: 'o' }, 'a', 2));
t('awaits', () => waiting.call({ id: 'o' }, 'a'));
t('throws', () => (async () => eval('null.x'))());
t('looks', () => { const f = async (a, b) => eval('a'); return [f.name, f.length, f[Symbol.toStringTag]]; });
t('super', () => ({ __proto__: { v: 'up' }, async m() { return eval('super.v'); } }).m());
t('declares', () => (async function () { eval('var made = 1'); return made; })());
t('own name', () => (async function me() { return eval('me.name'); })());
