// A field's value means the same wherever it is put: in the constructor, or in a function of its own.
const size = "outer", log = [];
class Hidden { a = size; constructor(size) { { let log = 1; this.b = log + size; } } c = log.length; }
class Long {
  #first = 1;
  list = [
    this.#first,
    () => this.#last,
  ];
  middle() { return this.list[1](); }
  #last = 2;
  static early = [
    this.name,
  ];
  static { log.push(this.early[0]); }
  static late = typeof this.prototype.end;
  end() {}
}
class Twice extends Long { own = this.middle(); constructor(flag) { if (flag) super(); else (() => super())(); } }
class Setter { set x(value) { log.push("setter"); } bound() { return this; } }
class Shadow extends Setter { x = 1; bound = this.bound.bind(this); y; }
class Again extends Shadow { x = 2; "a b" = 3; }
class Order { a = log.push("field"); constructor(b = log.push("default")) {} }
new Order();
console.log(JSON.stringify(new Hidden(2)), new Long().middle(), Long.late, new Twice(true).own, new Twice(false).own);
console.log(Object.keys(new Again()).join(), new Again().x, log.join());
console.log(Object.getOwnPropertyNames(Long.prototype).sort().join(), Object.keys(Long).join());
