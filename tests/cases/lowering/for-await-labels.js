// Labels on a for-await loop still serve break and continue, and each exit closes the right iterators.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ':', String(v)); },
    function (e) { console.log(label + ': threw', e.name); });
}
const source = (name, log) => ({ [Symbol.asyncIterator]() { let n = 0; return { next: async () => ({ value: n, done: n++ > 1 }), async return() { log.push('close ' + name); return {}; } }; } });
const probe = (name, body) => t(name, async () => { const log = []; await body(n => source(n, log), log); return log.join(); });
probe('continue outer', async (s, log) => { a: for await (const i of s('a')) for await (const j of s('b')) { log.push(i + '' + j); continue a; } });
probe('break outer', async s => { a: b: for await (const i of s('a')) { c: for await (const j of s('b')) break b; } });
probe('stacked continue', async (s, log) => { a: b: for await (const i of s('a')) { log.push(i); continue a; } });
probe('labelled block', async s => { out: { for await (const i of s('a')) break out; } });
probe('as if body', async (s, log) => { if (log) for await (const i of s('a')) if (i) break; else continue; else log.push('never'); });
probe('in a switch', async (s, log) => { for await (const i of s('a')) switch (i) { case 0: break; default: log.push(i); } });
probe('entered twice', async (s, log) => { for (const bad of [false, true]) try { for await (const i of bad ? null : s('a')) break; } catch (e) { log.push(e.name); } });
probe('do-while body', async (s, log) => { do for await (const i of s('a')) log.push(i); while (false) });
