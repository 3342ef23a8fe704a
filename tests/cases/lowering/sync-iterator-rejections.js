// A sync iterator whose value rejects is closed, and one without throw is closed before the error.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ':', String(v)); },
    function (e) { console.log(label + ': threw', e.name); });
}
const make = (log, extra) => ({ [Symbol.iterator]: () => ({ next: () => ({ value: extra.value, done: false }), return() { log.push('closed'); return {}; } }) });
t('for await', async () => { const log = []; try { for await (const v of make(log, { value: Promise.reject('e') })); } catch (e) { log.push(e); } return log; });
t('delegate', async () => { const log = []; await (async function* () { yield* make(log, { value: Promise.reject('e') }); })().next().catch(e => log.push(e)); return log; });
t('no throw', async () => { const log = [], g = (async function* () { yield* make(log, { value: 1 }); })(); await g.next(); await g.throw('e').catch(e => log.push(e.name)); return log; });
