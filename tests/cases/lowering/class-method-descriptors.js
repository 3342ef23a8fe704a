// Async methods are ordinary, non-enumerable methods, in source order.
class A { first() {} async second(a) {} async *third(a, b) {} last() {} static async fourth() {} }
const d = Object.getOwnPropertyDescriptor(A.prototype, 'second');
console.log(Object.getOwnPropertyNames(A.prototype).join(), d.writable, d.enumerable, d.configurable);
console.log('prototype' in A.prototype.third, Object.keys(d.value).length);
for (const f of [d.value, A.prototype.third, A.fourth]) console.log(f.name, f.length);
console.log(new A().second === new A().second, String(new A().third()));
