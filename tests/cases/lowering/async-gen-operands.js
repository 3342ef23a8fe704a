// Yield, delegation and return keep their whole operand in an async generator.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ':', String(v)); },
    function (e) { console.log(label + ': threw', e.name); });
}
const drain = async g => { const out = []; for (let r; !(r = await g.next(out.length)).done || !out.push('=' + r.value);) out.push(r.value); return out.join(' '); };
t('sequence', () => drain(async function* () { return 1, Promise.resolve(2); }()));
t('tight', () => drain(async function*(){yield*[1];yield *'a';return(3)}()));
t('nested', () => drain(async function* () { return yield yield* [yield await 1]; }()));
t('bare', () => drain(async function* () { const a = [yield, yield]; yield
  a; return
  1; }()));
t('star then line', () => drain(async function* () { yield*
  [1, 2]; }()));
t('inner return', () => drain(async function* () { yield (function () { return Promise.resolve(); })() instanceof Promise; yield [...(function* () { yield* [1]; })()]; }()));
t('template', () => drain(async function* () { return `${yield 1}${await 2}`; }()));
t('conditional', () => drain(async function* () { return await 0 ? yield 1 : yield* [2]; }()));
