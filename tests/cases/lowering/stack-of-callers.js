// Deep synchronous recursion and long chains of awaits both finish.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ':', String(v)); },
    function (e) { console.log(label + ': threw', e.name); });
}
async function down(n) { return n ? 1 + await down(n - 1) : 0; }
async function tail(n) { await 0; return n ? tail(n - 1) : 'end'; }
t('recursion', () => down(300));
t('tail calls', () => tail(3000));
t('long loop', async () => { let sum = 0; for (let i = 0; i < 50000; i++) sum += await 1; return sum; });
t('caught each time', async () => { let n = 0; for (let i = 0; i < 2000; i++) try { await Promise.reject(i); } catch { n++; } return n; });
