// A failed disposal wraps the earlier error in a SuppressedError, and a bad resource is refused at once.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ':', String(v)); },
    function (e) { console.log(label + ': threw', e.name); });
}
const failing = e => ({ [Symbol.dispose]() { throw e; } }), rejecting = e => ({ [Symbol.asyncDispose]: () => Promise.reject(e) });
const show = e => e instanceof SuppressedError ? `(${show(e.error)} over ${show(e.suppressed)})` : e?.name ?? String(e);
const probe = (name, body) => t(name, () => body().then(String, show));
probe('one', async () => { await using a = rejecting('a'); return 'lost'; });
probe('over the body', async () => { await using a = rejecting('a'); throw 'body'; });
probe('three', async () => { using a = failing('a'); await using b = rejecting('b'), c = failing('c'); });
probe('undefined', async () => { using a = failing('a'); throw undefined; });
probe('primitive', async () => { await using a = 1; });
probe('no method', async () => { await using a = {}; });
probe('not callable', async () => { await using a = { [Symbol.asyncDispose]: 1, [Symbol.dispose]() {} }; });
probe('async only', async () => { using a = rejecting('a'); });
probe('constant', async () => { await using a = null; a = 1; });
t('is an error', async () => { try { using a = failing(1), b = failing(2); } catch (e) { return [e instanceof Error, e.name, Object.keys(e).length]; } });
