// Classes and objects may be frozen as soon as they exist.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ':', String(v)); },
    function (e) { console.log(label + ': threw', e.name); });
}
const A = Object.freeze(class { async m() { return 'm'; } static async s() { return 's'; } });
Object.freeze(A.prototype);
const o = Object.freeze({ async m() { return typeof super.toString; } }), f = Object.freeze(async function* () { yield 'f'; });
t('all', async () => [await new A().m(), await A.s(), await o.m(), (await Object.freeze(f()).next()).value, await Object.freeze(Promise.resolve('p'))]);
