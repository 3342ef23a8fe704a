// Object spread takes own enumerable properties only, in order, and defines them over frozen or inherited ones.
const source = Object.create({ inherited: 1 }, { hidden: { value: 2 }, fixed: { value: 3, enumerable: true } });
const copy = { ...source, ...[7], ...true, ...undefined, ...() => {} };
copy.fixed++;
console.log(Object.keys(copy).sort().join() + " " + copy.fixed);
const shrinking = { get a() { delete this.b; this.c = 3; return 1; }, b: 2 };
console.log(JSON.stringify({ ...shrinking }));
Object.defineProperty(Object.prototype, "trap", { set(v) { console.log("setter"); }, configurable: true });
const trapped = { ...JSON.parse('{"trap":1}') }, keyed = { ["trap"]: 2 };
delete Object.prototype.trap;
console.log(JSON.stringify([trapped, keyed, { a: 1, b: 2, ...{ a: 3 }, b: 4 }]));
