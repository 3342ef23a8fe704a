// A resource in a loop head lasts for the loop, or in for-of for one turn.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ':', String(v)); },
    function (e) { console.log(label + ': threw', e.name); });
}
const log = [], make = n => ({ n, [Symbol.dispose]() { log.push('s' + n); }, async [Symbol.asyncDispose]() { log.push('a' + n); } });
const probe = (name, body) => t(name, () => body().then(() => log.splice(0).join(' ')));
probe('for', async () => { let i = 0; a: for (await using r = make(1), q = make(2); i < 2; i++) { log.push('turn'); continue a; } });
probe('for-of', async () => { for (await using r of [make(1), make(2)]) log.push(r.n); });
probe('plain for-of', async () => { for (using r of [make(1), null, make(2)]) { await 0; log.push('turn'); } });
probe('for-await', async () => { for await (await using r of [Promise.resolve(make(1)), make(2)]) { log.push(r.n); continue; } });
probe('plain in for-await', async () => { for await (using r of [make(1)]) log.push(r.n); });
probe('before closing', async () => { for (await using r of (function* () { try { yield make(1); } finally { log.push('closed'); } })()) break; });
probe('named of', async () => { for (await using of of [make(1)]); });
