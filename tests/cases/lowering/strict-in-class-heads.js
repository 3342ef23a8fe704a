// Functions in a class's heritage and keys are strict, also beside an await.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ':', String(v)); },
    function (e) { console.log(label + ': threw', e.name); });
}
t('heritage', async () => { let seen; class A extends (seen = await function () { return typeof this; }, Object) {} return seen(); });
t('method', async () => { let o; class A { [(o = { m(a) { arguments[0] = 2; return a; }, f: () => { undeclared = 1; } }, await 'k')]() {} } return o.m(1) + o.f.name; });
t('arrow', async () => { let f; class A extends (f = () => { undeclared = 1; }, await Object) {} return f(); });
