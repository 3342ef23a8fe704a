// Await stands in templates, keys, spreads, tags, defaults and statement heads.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ':', String(v)); },
    function (e) { console.log(label + ': threw', e.name); });
}
t('template', async () => `a${await 1}b${`${await 2}`}c${3}`);
t('object', async () => JSON.stringify({ a: 0, [await 'b']: await 1, c: 2, ...await { d: 3 }, e: 4 }));
t('array holes', async () => [, 1, , await 2, , 3].map(String).length);
t('heads', async () => { let s = ''; if (await 1) s += 'i'; while (await s.length < 2) s += 'w'; do s += 'd'; while (await 0); for (let i = await 0; i < await 1; i += await 1) s += 'f';
  for (const k in await { k: 1 }) s += k; for (const v of await ['v']) s += v; switch (await 1) { case await 1: s += 's'; } return s; });
t('throw', async () => { throw await new RangeError('x'); });
t('unary', async () => [- -await 1, + +await 1, typeof typeof await 1, delete (await { a: 1 }).a, await -await 1, await typeof await 1]);
t('class', async () => new class extends (await Object) { [await 'f'] = 1; }().f);
t('await of functions', async () => [await async function () {}, await (async () => {}), await class { async m() {} }].map(f => typeof f));
t('import-like names', async () => await { await: 1 }.await + await { async: 2 }.async);
