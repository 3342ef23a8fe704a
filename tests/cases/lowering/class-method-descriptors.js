// Async methods are ordinary, non-enumerable methods, in source order, and no constructors.
class A { first() {} async second(a) {} async *third(a, b) {} last() {} static async fourth() {} }
const d = Object.getOwnPropertyDescriptor(A.prototype, 'second');
console.log(Object.getOwnPropertyNames(A.prototype).join(), d.writable, d.enumerable, d.configurable);
console.log('prototype' in d.value, 'prototype' in A.prototype.third, Reflect.ownKeys(d.value).join());
for (const f of [d.value, A.prototype.third, A.fourth]) try { new f(); } catch (e) { console.log(f.name, e.name); }
console.log(new A().second === new A().second, new A().third() instanceof A.prototype.third);
