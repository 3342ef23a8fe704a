// A class's heritage and keys may await, and each evaluation keeps its own keys.
class Base { base() { return "base"; } }
const make = async (field, method) => class extends (await Base) {
  [await field] = field + "!";
  static [await "kind"] = method;
  [await method]() { return super.base() + this[field]; }
};
Promise.all([make("a", "one"), make("b", "two")]).then(([A, B]) => {
  console.log([new A().one(), new B().two(), A.kind, B.kind, Object.keys(new A())].join());
});
