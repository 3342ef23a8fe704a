// The head of a for-await loop may declare, assign or destructure, with the usual scopes.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ':', String(v)); },
    function (e) { console.log(label + ': threw', e.name); });
}
t('var', async () => { for await (var v of [1, 2]); return v; });
t('object target', async () => { let a, b; for await ({ a, b = await 2 } of [{ a: 1 }]); return [a, b]; });
t('array target', async () => { let a, r; for await ([a, ...r] of [[1, 2, 3]]); return a + ':' + r; });
t('parenthesised', async () => { let a; for await ((a) of [1]); return a; });
t('body shadows', async () => { for await (const v of [1]) { const v = 'inner'; return v; } });
t('dead zone', async () => { const v = [1]; for await (const v of v); });
t('dead zone in pattern', async () => { const b = [[]]; for await (const [a, b] of b); });
t('dead zone in a closure', async () => { for await (let b of (async function* () { b; })()); });
t('property of that name', async () => { const o = { v: [1] }; for await (const v of o.v) return v; });
t('awaited subject', async () => { for await (const v of await [await 1]) return v; });
t('function in pattern', async () => { for await (const { f = async () => await 'f' } of [{}]) return f.name + await f(); });
t('constant', async () => { for await (const v of [1]) v = 2; });
t('tight', async()=>{let s='';for await(const{a}of[{a:1}])s+=a;for await(let[b]of[[2]]){s+=b}return s});
t('many lines', async () => { for await (const { // one
    a, /* two */
    b } // three
  of // four
  [{ a: 1, b: 2 }] // five
) return a + b; });
