// A plain for-of loop may await in its pattern and in its subject, where its own names are unset.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ':', String(v)); },
    function (e) { console.log(label + ': threw', e.name); });
}
const d = [{}], source = log => ({ [Symbol.iterator]: () => ({ next: () => ({ value: {} }), return() { log.push('closed'); return {}; } }) });
t('pattern', async () => { let s = ''; a: for (const { x = await 'x' } of await [{}, {}]) { s += x; continue a; } return s; });
t('target', async () => { const o = {}; for (o[await 'k'] of [1, 2]); return o.k; });
t('break', async () => { const log = []; for (let { x = await 1 } of source(log)) break; return log; });
t('rejection', async () => { const log = []; try { for (let { x = await Promise.reject('e') } of source(log)); } catch (e) { log.push(e); } return log; });
t('dead zone', async () => { for (const { d } of await d); });
