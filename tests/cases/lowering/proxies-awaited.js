// Awaiting, returning and yielding a proxy touches only its then.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ':', String(v)); },
    function (e) { console.log(label + ': threw', e.name); });
}
const traps = [], proxy = new Proxy({}, new Proxy({}, { get: (_, trap) => (target, key) => { traps.push(trap + ' ' + String(key)); } }));
t('await', async () => { await proxy; return traps.splice(0); });
t('return', () => (async () => proxy)().then(() => traps.splice(0)));
t('yield', () => (async function* () { yield proxy; })().next().then(() => traps.splice(0)));
t('as this', () => (async function () {}).call(proxy).then(() => traps.splice(0)));
