// Deleting this or new.target gives true, even where a variable stands for it.
class A {
  field = delete this;
  static field = delete (this);
  constructor() { this.arrows = [(() => delete this)(), (() => delete new.target)()]; }
}
class B extends A { constructor() { super(); this.derived = delete this; } }
const b = new B();
console.log([b.field, A.field, b.arrows, b.derived].join());
