// Classes that are defined at the same time each keep their own computed async methods.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ':', String(v)); },
    function (e) { console.log(label + ': threw', e.name); });
}
async function make(a, b) { return class { async [a]() { return a; } [await b]() { return b; } async *[await (b + '!')]() { yield b; } }; }
t('two at once', async () => { const [A, B] = await Promise.all([make('a', 'b'), make('c', 'd')]);
  return [await new A().a(), new A().b(), await new B().c(), new B().d(), (await new B()['d!']().next()).value, A.prototype.a.name]; });
t('in an arrow', () => new ((k => class { async [k]() { return k; } })('k'))().k());
t('converted once', () => { let n = 0; const key = { toString: () => 'k' + ++n }; class A { async [key]() {} static async [key]() {} } return [A.prototype.k1.name, A.k2.name, n]; });
