// `mock`: functions that record their calls.
const { expectType, lacking, wrongValue } = require("internal/failures");

/** The `mock` property of such a function. */
class MockFunctionContext {
  /** @type {object[]} */
  #calls = [];
  /** By the number of the call. @type {Map<number, Function>} */
  #once = new Map();
  #original;
  #implementation;
  #times;
  #putBack;

  /** @param {Function} original @param {Function} implementation @param {number} times @param {() => void} [putBack] */
  constructor(original, implementation, times, putBack) {
    this.#original = original;
    this.#implementation = implementation;
    this.#times = times;
    this.#putBack = putBack;
  }

  get calls() {
    return [...this.#calls];
  }

  callCount() {
    return this.#calls.length;
  }

  /** @param {Function} implementation */
  mockImplementation(implementation) {
    this.#implementation = implementation;
  }

  /** @param {Function} implementation */
  mockImplementationOnce(implementation, call = this.#calls.length) {
    this.#once.set(call, implementation);
  }

  resetCalls() {
    this.#calls = [];
  }

  restore() {
    if (this.#putBack) this.#putBack();
    else this.#implementation = this.#original;
  }

  /** @param {unknown} self @param {unknown[]} args @param {Function} [newTarget] */
  _call(self, args, newTarget) {
    const index = this.#calls.length;
    const run = this.#once.get(index) ?? this.#implementation;
    this.#once.delete(index);
    if (index + 1 === this.#times) this.restore();
    let result, error;
    try {
      return (result = newTarget ? Reflect.construct(run, args, newTarget) : Reflect.apply(run, self, args));
    } catch (thrown) {
      throw (error = thrown);
    } finally {
      const target = newTarget && this.#original;
      this.#calls.push({ arguments: args, error, result, stack: new Error(), target, this: newTarget ? result : self });
    }
  }
}

/** @param {object | null} object @param {PropertyKey} name @returns {PropertyDescriptor | undefined} */
const findProperty = (object, name) =>
  object ? (Object.getOwnPropertyDescriptor(object, name) ?? findProperty(Object.getPrototypeOf(object), name)) : undefined;

/** The functions among `args`, and the options that may follow any of them.
 * @param {any[]} args @returns {[Function[], any]} */
const withOptions = (args) => [
  args.filter((each) => typeof each === "function"),
  args.find((each) => each && typeof each === "object") ?? {},
];

class MockTracker {
  /** @type {MockFunctionContext[]} */
  #mocks = [];

  get timers() {
    return lacking({}, "mock.timers", "enable reset runAll setTime tick");
  }

  /** @param {Function} original @param {Function | undefined} implementation @param {number | undefined} times
   * @param {() => void} [putBack] */
  #track(original, implementation, times, putBack) {
    const mock = new MockFunctionContext(original, implementation ?? original, times ?? Infinity, putBack);
    this.#mocks.push(mock);
    return new Proxy(original, {
      apply: (_, self, args) => mock._call(self, args),
      construct: (_, args, newTarget) => mock._call(undefined, args, newTarget),
      get: (_, key, receiver) => (key === "mock" ? mock : Reflect.get(original, key, receiver)),
    });
  }

  /** @param {unknown[]} args */
  fn(...args) {
    const [[original = function () {}, implementation], { times }] = withOptions(args);
    return this.#track(original, implementation, times);
  }

  /** @param {object} object @param {PropertyKey} name @param {unknown[]} rest */
  method(object, name, ...rest) {
    const [[implementation], { getter, setter, times }] = withOptions(rest);
    if (typeof object !== "function") expectType("object", "object", object);
    const descriptor = findProperty(object, name) ?? {};
    const part = getter ? "get" : setter ? "set" : "value";
    if (typeof descriptor[part] !== "function") throw wrongValue("methodName", descriptor[part], "must be a method");
    const putBack = () => void Object.defineProperty(object, name, descriptor);
    const mock = this.#track(descriptor[part], implementation, times, putBack);
    Object.defineProperty(object, name, { ...descriptor, [part]: mock });
    return mock;
  }

  /** @param {object} object @param {PropertyKey} name @param {unknown[]} rest */
  getter(object, name, ...rest) {
    return this.method(object, name, { ...withOptions(rest)[1], getter: true }, ...rest);
  }

  /** @param {object} object @param {PropertyKey} name @param {unknown[]} rest */
  setter(object, name, ...rest) {
    return this.method(object, name, { ...withOptions(rest)[1], setter: true }, ...rest);
  }

  restoreAll() {
    for (const mock of this.#mocks.toReversed()) mock.restore();
  }

  reset() {
    this.restoreAll();
    this.#mocks = [];
  }
}
lacking(MockTracker.prototype, "mock", "module");

module.exports = { MockTracker };
