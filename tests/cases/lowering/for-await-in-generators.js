// A for-await loop inside an async generator closes its source when the generator is left.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ':', String(v)); },
    function (e) { console.log(label + ': threw', e.name); });
}
const log = [];
async function* source() { try { yield 1; yield 2; } finally { await 0; log.push('source closed'); } }
async function* doubled() { try { for await (const v of source()) yield v * 2; } finally { log.push('outer closed'); } }
t('whole', async () => { const out = []; for await (const v of doubled()) out.push(v); return out + ' ' + log.splice(0); });
t('return', async () => { const g = doubled(); await g.next(); const r = await g.return('r'); return r.value + ' ' + log.splice(0); });
t('throw', async () => { const g = doubled(); await g.next(); return await g.throw('e').catch(e => e) + ' ' + log.splice(0); });
t('yield in head', async () => { const g = (async function* () { for await (const { a = yield 'need' } of yield 'list') return a; })();
  return [await g.next(), await g.next([{}]), await g.next('a')].map(r => r.value); });
t('return in body', async () => (await (async function* () { for await (const v of source()) return Promise.resolve(v); })().next()).value + ' ' + log.splice(0));
