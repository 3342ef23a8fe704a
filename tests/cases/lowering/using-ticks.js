// Disposal takes one turn for each awaited resource, and one in all for null ones.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ':', String(v)); },
    function (e) { console.log(label + ': threw', e.name); });
}
function ticks(label, run) { t(label, () => { let n = 0; const count = () => { if (++n < 30) Promise.resolve().then(count); }; Promise.resolve().then(count); return run().then(() => n); }); }
const quick = { [Symbol.asyncDispose]() {} }, sync = { [Symbol.dispose]() { return new Promise(() => {}); } };
ticks('plain', async () => { using a = sync; });
ticks('one', async () => { await using a = quick; });
ticks('two', async () => { await using a = quick, b = quick; });
ticks('sync method', async () => { await using a = sync; });
ticks('nulls', async () => { await using a = null, b = null; });
ticks('null and real', async () => { await using a = null, b = quick, c = null; });
ticks('null between plain', async () => { await using a = null; using b = sync; await using c = null; });
ticks('not reached', async () => { out: { if (quick) break out; await using a = quick; } });
