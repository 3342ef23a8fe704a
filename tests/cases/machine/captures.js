// Closures made in a loop that suspends keep the variables of their own turn.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ":", String(v)); },
    function (e) { console.log(label + ": threw", e.name || e); });
}
const turns = async (body) => { const fs = []; await body(fs); return fs.map(f => f()).join(); };
t('name and this', () => turns(async function (fs) { for (const i of [1, 2]) { await 0; const f = () => typeof this + i + f.name; fs.push(f); } }));
t('called bare', () => turns(async fs => { for (let i = 0; i < 2; i++) { let f = await 0; f = function () { 'use strict'; return typeof this; }; fs.push(() => f()); } }));
t('class', () => turns(async fs => { for (const i of [1, 2]) { await 0; { class K { p = i; static s() { return i; } } fs.push(() => new K().p + K.s() + K.name); } } }));
t('constructed', () => turns(async fs => { for (const i of [1, 2]) { await 0; fs.push(new function () { this.f = () => i; }().f); } }));
t('in the head', () => turns(async fs => { for (let i = 0, f = () => i; i < 2; fs.push(() => i), i++) { await 0; fs.push(f); } }));
t('async closure', async () => { const fs = []; for (let i = 0; i < 2; i++) { await 0; fs.push(async () => i + await i); } return Promise.all(fs.map(f => f())); });
t('early', () => turns(async fs => { for (let i = 0; i < 2; i++) { fs.push(() => late); const late = await i; } }));
t('super', () => ({ __proto__: { k: 'k' }, async m() { const fs = []; for (const i of [1, 2]) { await 0; fs.push(() => super.k + i); } return fs.map(f => f()); } }).m());
t('no semicolons', () => turns(async fs => {
  for (let i = 0; i < 2; i++) {
    let f = await (() => fs.push(() => i))
    fs.push(() => typeof (f = f))
    if (i) {
      fs.length
      f()
      var g = () => i
      var [h] = [g]
      fs.push(h)
    }
  }
}));
