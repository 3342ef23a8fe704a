// Resources are disposed of last first, when their block is left in any way.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ':', String(v)); },
    function (e) { console.log(label + ': threw', e.name); });
}
const log = [], sync = n => ({ [Symbol.dispose]() { log.push(n); } }), slow = n => ({ async [Symbol.asyncDispose]() { log.push(n + '<'); await 0; log.push(n + '>'); } });
const probe = (name, body) => t(name, () => body().then(v => log.push('=' + v), e => log.push('!' + e)).then(() => log.splice(0).join(' ')));
probe('mixed', async () => { using a = sync('a'), b = sync('b'); await using c = slow('c'), d = sync('d'); using e = sync('e'); return log.push('body'); });
probe('nested', async () => { await using a = slow('a'); { await using b = slow('b'); log.push('inner'); } log.push('outer'); });
probe('jumps', async () => { for (let i = 0; i < 3; i++) { await using r = slow(i); if (!i) continue; break; } });
probe('throw', async () => { try { await using a = slow('a'); throw 'e'; } finally { log.push('finally'); } });
probe('initialiser throws', async () => { await using a = slow('a'), b = (() => { throw 'e'; })(); });
probe('null', async () => { await using a = null, b = undefined; using c = null; return a; });
probe('plain function', async () => (function () { using a = sync('a'); return 'v'; })());
probe('no semicolon', async () => { await using a = slow('a')
  log.push('next') });
