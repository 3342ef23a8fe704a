// Thousands of requests may wait on one async generator.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ':', String(v)); },
    function (e) { console.log(label + ': threw', e.name); });
}
t('finished', () => { const g = (async function* () { await 0; })(); return Promise.all(Array.from({ length: 20000 }, () => g.next())).then(r => r.every(s => s.done)); });
t('running', () => { const g = (async function* () { for (let i = 0; ; i++) yield i; })(); return Promise.all(Array.from({ length: 5000 }, () => g.next())).then(r => r[4999].value); });
t('deep delegation', async () => { async function* down(n) { if (n) yield* down(n - 1); else yield 'bottom'; } return (await down(100).next()).value; });
