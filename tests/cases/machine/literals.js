// Text that spans lines inside literals is kept, and operands are converted when the language says.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ":", String(v)); },
    function (e) { console.log(label + ": threw", e.name || e); });
}
t('template', async () => {
  await 0;
  const s = `a
  b${`c
 d`}`, q = 'e\
   f';
  return JSON.stringify(s + q);
});
t('substitution', async () => { const a = [1]; return `${a}${await a.push(2)}`; });
t('tag', async () => { const seen = [], o = { m(s, v) { seen.push(s); return this === o && v; } }; let r; for (const i of [1, 2]) r = o.m`a${await i}`; return r + ':' + (seen[0] === seen[1]); });
t('key', async () => { const k = ['a']; return Object.keys({ [k]: 1, b: await k.push('z') }); });
t('home object', async () => ({ m() { return super.v; }, __proto__: await { v: 'v' } }).m());
t('delete', async () => { 'use strict'; return delete (await 1); });
t('sequence callee', async () => { const o = { m() { 'use strict'; return typeof this; } }; return (0, (await o).m)(); });
t('words', async () => typeof(await 1)in{ number: 1 });
t('keys of a proxy', async () => { let s = ''; for (const k in new Proxy({}, { ownKeys: () => ['a'], getOwnPropertyDescriptor: () => ({ enumerable: true, configurable: true }) })) s += await k; return s; });
