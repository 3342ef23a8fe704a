// Where several members share a key, the last one wins, async or not.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ':', String(v)); },
    function (e) { console.log(label + ': threw', e.name); });
}
const k = 'm', show = f => f[Symbol.toStringTag] + ':' + String(f());
t('plain later', () => show(new class { async m() {} m() { return 1; } }().m));
t('generator later', () => show(new class { async m() {} *m() {} }().m));
t('async later', () => show(new class { m() {} async m() {} }().m));
t('kinds', () => show(new class { async m() {} async *m() {} }().m));
t('computed later', () => show(new class { async m() {} [k]() { return 2; } }().m));
t('computed first', () => show(new class { async [k]() {} other() {} m() { return 3; } }().m));
t('quoted later', () => show(new class { async m() {} 'm'() { return 4; } }().m));
t('number', () => show(new class { async 1() {} 1.0() { return 5; } }()[1]));
t('getter later', () => new class { async m() {} get m() { return 6; } }().m);
t('static apart', () => { class K { async m() {} static m() { return 7; } } return show(K.m) + show(new K().m); });
t('symbol', () => show(new class { async *[Symbol.iterator]() {} *[Symbol.iterator]() {} }()[Symbol.iterator]));
