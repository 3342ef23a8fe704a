// An async arrow in a field has the instance as this, the class's super, and the field's name.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ':', String(v)); },
    function (e) { console.log(label + ': threw', e.name); });
}
const key = 'computed';
class Base { hi() { return 'hi ' + this.id; } static hi() { return 'static hi'; } }
class A extends Base {
  id = 'a';
  own = async () => { await 0; return this.id; };
  up = async () => await super.hi();
  target = async () => typeof new.target;
  #secret = async (x) => x + this.id;
  [key] = async () => {};
  static s = async () => super.hi() + this.name;
  secret() { return this.#secret; }
}
const a = new A();
t('own', () => a.own.call(null));
t('super', () => a.up());
t('new.target', () => a.target());
t('private', () => a.secret()('p'));
t('static', () => A.s());
t('names', () => [a.own, a.secret(), a.computed, A.s].map(f => f.name));
t('per instance', () => a.own === new A().own);
