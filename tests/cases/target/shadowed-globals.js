// Local variables with the names of built-ins do not disturb lowered code.
function run(Object, Array, Symbol, Math, RegExp, String, undefined, TypeError, Reflect, WeakMap) {
  const [first, ...rest] = [..."abc"], { k, ...others } = { ["k"]: 1, ...{ z: 2 } }, tag = s => s.raw[0];
  class A { #p = 2 ** 3; get p() { return this.#p; } }
  class B extends A {}
  for (const item of rest) others[item] = item?.missing;
  return JSON.stringify([first, k, others, tag`\n`, `${k}`, new B().p, /(?<n>a)/.exec("a")[1], null?.a === void 0]);
}
console.log(run(1, 2, 3, 4, 5, 6, 7, 8, 9, 10));
