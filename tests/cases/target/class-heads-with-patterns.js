// A pattern in a class's heritage or key closes its iterator when a default throws.
const items = label => ({ [Symbol.iterator]: () => ({ next: () => ({}), return() { console.log("closed", label); return {}; } }) });
const fail = () => { throw new Error("failed"); };
function make(value) {
  let a;
  try {
    return class Own extends ([a = value()] = items("heritage"), Object) {
      [([a = this.key] = items("key"), a)]() { return Own.name; }
      static field = this.name;
    };
  } catch (error) { return error.message; }
}
const Made = make.call({ key: "m" }, () => 1);
console.log(new Made().m(), Made.field, make(fail));
