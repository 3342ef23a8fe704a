// A field is defined after its value has run, whatever that does to the object or its prototype.
let last;
const trap = (object, key) => {
  Object.defineProperty(object, key, { get: () => "getter", set() { console.log("setter"); }, configurable: true });
  return key;
};
const source = { get c() { return trap(last, "c"); } };
class Base { constructor() { last = this; } }
class Own extends Base { a = trap(last, "a"); b = trap(Own.prototype, "b"); c = source.c; }
class Moved extends Base { a = trap(last, "a"); constructor() { super(); this.b = this.c = 1; } named = (class {}); }
class Apart extends Base {
  a = trap(
    last, "a");
  constructor() { super(); }
  b = trap(last, "b");
}
for (const made of [new Own(), new Moved(), new Apart()]) console.log(made.a, made.b, made.c, made.named?.name);
