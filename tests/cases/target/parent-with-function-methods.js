// Deriving from a class calls none of its static methods, even those named like a function's own.
const log = [];
class Container {
  static bind(key) { log.push("bind " + key); }
  static call(key) { log.push("call " + key); }
  static apply(key) { log.push("apply " + key); }
  static toString() { log.push("toString"); }
  constructor(...keys) { this.keys = keys; }
}
class Scoped extends Container { static bind(key) { super.bind(key + "!"); } }
class Leaf extends Scoped {}
Leaf.bind("a");
console.log(new Leaf(...["b", "c"]).keys.join() + " " + log.join());
