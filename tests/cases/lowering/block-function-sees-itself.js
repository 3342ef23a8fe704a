// A function declared in a loop that awaits finds itself, and its turn's neighbours, by name.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ':', String(v)); },
    function (e) { console.log(label + ': threw', e.name); });
}
t('async', async () => { const seen = []; for (let i = 0; i < 2; i++) { await 0; seen.push(await g()); async function g() { return g.name + i; } } return seen; });
t('plain', async () => { const fs = []; for (let i = 0; i < 2; i++) { await 0; fs.push(f); function f() { return f === fs[i] && h(); } function h() { return i; } } return fs.map(f => f()); });
