// new.target is right where the call shows it, though `this` suggests otherwise.
const name = t => t ? t.name : "none";
function Parent(inner) { console.log(name(new.target), inner ? new Parent() instanceof Parent : typeof this); }
function Child() { Parent.call(this); Parent.apply(this, [true]); Reflect.apply(Parent, this, []); }
Child.prototype = Object.create(Parent.prototype, { constructor: { value: Child } });
new Child();
function Other() {}
const Strict = function () { "use strict"; console.log(name(new.target), typeof this); };
Strict.call(1);
Strict.call(Object.create(Strict.prototype), new Strict());
console.log(Reflect.construct(Strict, [], Other) instanceof Other, Reflect.construct(Strict, []) instanceof Strict);
{
  let Parent = function Own(n) { console.log(String(n), name(new.target)); if (n) Own.call(this, n - 1); };
  new Parent(1);
  (async () => Parent.call(Object.create(Parent.prototype), await 0))();
}
