// promisify and its kin, and what assertions accept and say.
const assert = require('assert');
const util = require('util');
const outcome = (check) => { try { check(); return 'passes'; } catch (error) { return `${error.name} ${error.operator} ${error.generatedMessage}: ${error.message}`; } };
const loop = (a = {}) => Object.assign(a, { a });
for (const [a, b] of [
  [[1, { b: 2 }], [1, { b: 2 }]], [{ a: 1 }, { a: '1' }], [[0], [-0]], [[NaN], [NaN]], [[, 1], [undefined, 1]], [Object.create(null), {}], [new Set([{}, 1]), new Set([1, {}])],
  [new Map([[{}, 1]]), new Map([[{}, 2]])], [new Date(1), new Date(2)], [/a/g, /a/], [new Error('a'), new Error('b')], [Buffer.from('a'), Buffer.from('a')], [loop(), loop()], [[], {}], [new Number(1), new Number(2)],
]) console.log(util.isDeepStrictEqual(a, b), outcome(() => assert.deepEqual(a, b)) === 'passes');
for (const check of [
  () => assert.strictEqual(1, 2), () => assert.equal(1, '2'), () => assert.notStrictEqual(1, 1), () => assert.strictEqual({}, {}), () => assert(false, 'own words'), () => assert.fail(),
  () => assert.deepStrictEqual({ a: 1, b: 2 }, { a: 2, b: 2 }), () => assert.strict.deepEqual([1, 2], [1, 3]), () => assert.match('abc', /x/), () => assert.ifError(new Error('set')),
  () => assert.throws(() => {}), () => assert.throws(() => { throw new TypeError('x'); }, RangeError), () => assert.throws(() => { throw new TypeError('x'); }, { name: 'TypeError', message: /x/ }),
  () => assert.throws(() => { throw new Error('x'); }, /y/), () => assert.doesNotThrow(() => { throw new Error('x'); }), () => assert.strictEqual(1, 2, new RangeError('mine')),
]) console.log(outcome(check));
const { types } = util;
console.log(types.isPromise(Promise.resolve()), types.isPromise({ then() {} }), types.isAsyncFunction(async () => {}), types.isGeneratorFunction(async function* () {}), types.isGeneratorObject((async function* () {})()), types.isNativeError(Object.create(Error.prototype)));
(async () => {
  await assert.rejects(async () => { throw new TypeError('x'); }, TypeError);
  await assert.rejects(Promise.resolve(), TypeError).catch((error) => console.log(String(error)));
  await assert.doesNotReject(Promise.reject(new Error('x'))).catch((error) => console.log(error.message));
  const adder = { base: 1, add(n, callback) { n ? callback(null, this.base + n, 'dropped') : callback(new Error('zero')); } };
  const add = util.promisify(adder.add);
  console.log(add.name, await add.call(adder, 2), await add.call(adder, 0).catch(String), util.promisify(add) === add, util.promisify(Object.assign(() => {}, { [util.promisify.custom]: Math.max })) === Math.max);
  util.callbackify(async (n) => n * 2)(4, (...values) => console.log(values));
  util.callbackify(() => Promise.reject(null))((error) => console.log(error.code, error.reason));
  console.log(util.format('%s:%d', 'a', '5', { b: 1 }), util.inspect('text'), util.inspect({ a: { b: 1 } }, false, 0), outcome(() => util.promisify(5)));
})();
