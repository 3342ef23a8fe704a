// Each kind of object that prints in a way of its own.
class Animal { constructor() { this.legs = 4; } static kind = 'animal'; }
class Dog extends Animal { get [Symbol.toStringTag]() { return 'pet'; } }
class List extends Array {}
function Old() {}
console.log(Animal, Dog, class {}, new Animal(), new Dog(), List.from([1]), new Old(), Object.create(null));
console.log(Old, () => {}, function* gen() {}, async function load() {}, async function* pages() {}, async () => {});
console.log(Object.assign(function tagged() {}, { a: 1 }), Old.bind(null), Math.max, Error, Promise, (function* () {})());
console.log(new Map([['a', 1], [{ b: 2 }, new Set([1, 'two'])]]), new Map(), new Set(), new WeakMap(), new WeakSet());
const map = new Map([['k', 1], ['l', 2]]);
console.log(map.keys(), map.values(), map.entries(), new Set([1]).values(), [1].values(), new WeakRef(map));
console.log(new Date(0), new Date(NaN), /a\/b/gi, Object.assign(/x/, { y: 1 }), Symbol('s'), -0, [-0, 10n, NaN]);
console.log(new Number(1), new String('ab'), new Boolean(false), Object(1n), Object(Symbol('s')));
console.log(new Uint8Array([1, 2]), new Float64Array(0), new BigInt64Array(2), new ArrayBuffer(3), new DataView(new ArrayBuffer(1)));
const rejected = Promise.reject(3);
rejected.catch(() => {});
console.log(Promise.resolve({ a: 1 }), new Promise(() => {}), rejected, [Promise.resolve()], (async function* () {})());
console.log({ get a() { return 1; }, set b(_) {}, get c() { return 1; }, set c(_) {} });
console.dir({ get a() { return 1; }, get b() { return { c: 1 }; } }, { getters: true });
(function () { console.log(arguments); })(1, 'a');
console.log(new Proxy({ a: 1 }, { get() { throw new Error('trap'); }, ownKeys() { throw new Error('trap'); } }));
const custom = Symbol.for('nodejs.util.inspect.custom');
console.log({ a: { [custom]: (depth) => `depth ${depth}\nsecond` }, b: { [custom]: () => ({ other: 1 }) } });
console.log(Object.assign(Object.create(null), { a: 1 }), Object.create({ inherited: 1 }), Math, JSON, Animal.prototype, Dog.prototype);
console.log({ a: { b: { c: new Animal(), d: Object.assign(Object.create(null), { x: 1 }), e: new Map([[1, 2]]), f: new Date(0) } } });

Error.stackTraceLimit = 0;
class HttpError extends Error { constructor(message) { super(message); this.status = 404; } }
class Named extends Error {}
console.log(new Error('plain'), new HttpError('gone'), new Named('x'), [new RangeError()]);
console.log(new Error('outer', { cause: new TypeError('inner') }), new AggregateError([new Error('one')], 'all'));
const framed = Object.assign(new Error('framed'), { code: 'E', stack: 'Error: framed\n    at f (a.js:1:1)' });
console.log(framed, { framed }, [{ status: 'rejected', reason: framed }]);
