// A global getter, a with object and a changing variable are read once by each operator.
let reads = 0;
Object.defineProperty(Function("return this")(), "counted", { get() { reads++; return { n: 1 }; }, set(v) {}, configurable: true });
counted?.n; counted ?? 0; counted ||= 1; counted.n ??= 2; counted.n **= 1; counted.valueOf?.(); counted.valueOf(...[]);
console.log(String(reads));
var scope = { get item() { reads++; return 0; }, who() { return this === scope; } };
with (scope) console.log([item ?? 1, item?.toFixed(), reads].join());
let holder = { get run() { holder = null; return function () { return this !== undefined && "kept" in this; }; }, kept: 1 };
console.log(String(holder.run?.()));
