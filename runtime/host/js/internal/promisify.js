// Between callbacks and promises.
const { nextTick } = require("binding:process");
const { PROMISIFIED, promisifyAs } = require("internal/classes");
const { coded, expectType } = require("internal/failures");

/** @param {any} original @returns {(...args: any[]) => Promise<any>} */
function promisify(original) {
  expectType("original", "function", original);
  /** @this {unknown} @param {...unknown} args */
  function promising(...args) {
    return new Promise((resolve, reject) => {
      original.call(this, ...args, (/** @type {unknown} */ error, /** @type {unknown} */ value) =>
        error ? reject(error) : resolve(value),
      );
    });
  }
  const promisified = original[PROMISIFIED] ?? copyProperties(promising, original);
  expectType("util.promisify.custom", "function", promisified);
  promisifyAs(promisified, promisified);
  return promisified;
}
promisify.custom = PROMISIFIED;

/** @param {Function} target @param {Function} source */
function copyProperties(target, source) {
  const { prototype, ...properties } = Object.getOwnPropertyDescriptors(source);
  if (prototype) target.prototype = prototype.value;
  return Object.defineProperties(target, /** @type {PropertyDescriptorMap} */ (properties));
}

/** @param {any} original */
function callbackify(original) {
  expectType("original", "function", original);
  /** @this {unknown} @param {...any} args */
  function callbackified(...args) {
    expectType("last argument", "function", args.at(-1));
    const callback = args.pop().bind(this);
    original.apply(this, args).then(
      (/** @type {unknown} */ value) => nextTick(callback, null, value),
      (/** @type {unknown} */ reason) => nextTick(callback, reason || falsyRejection(reason)),
    );
  }
  return Object.defineProperties(copyProperties(callbackified, original), {
    name: { value: `${original.name}Callbackified` },
    length: { value: original.length + 1 },
  });
}

/** @param {unknown} reason */
function falsyRejection(reason) {
  const message = "Promise was rejected with falsy value";
  return Object.assign(coded(Error, "ERR_FALSY_VALUE_REJECTION", message), { reason });
}

module.exports = { callbackify, promisify };
