// Async generators and for await work on arrays and strings where the engine has no iterators.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ":", String(v)); },
    function (e) { console.log(label + ": threw", e.name || e); });
}
async function* twice(items) { try { for await (var item of items) { yield item; yield* [item]; } } finally { console.log('closed'); } }
t('array', async function () { var s = ''; for await (var v of twice([1, Promise.resolve(2)])) s += v; return s; });
t('string', async function () { var s = ''; for await (var v of twice('ab')) { s += v; if (v === 'b') break; } return s; });
t('by hand', async function () {
  var n = 0, source = {};
  source[Symbol.asyncIterator] = function () { return { next: async function () { return { done: n > 1, value: n++ }; } }; };
  var s = '';
  for await (var v of source) s += v;
  return s;
});
