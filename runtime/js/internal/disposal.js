// SuppressedError and the disposable stacks.

/** @typedef {() => unknown} Disposer */

/** @param {object} object @param {PropertyKey} key @param {unknown} value @param {boolean} [writable] */
function defineHidden(object, key, value, writable = true) {
  Object.defineProperty(object, key, { value, writable, configurable: true });
}

/** @param {unknown} error @param {unknown} suppressed @param {string} [message] @returns {Error} */
function SuppressedError(error, suppressed, message) {
  const result = Reflect.construct(Error, [message], new.target ?? SuppressedError);
  defineHidden(result, "error", error);
  defineHidden(result, "suppressed", suppressed);
  return result;
}
Object.setPrototypeOf(SuppressedError, Error);
Object.setPrototypeOf(SuppressedError.prototype, Error.prototype);
Object.defineProperty(SuppressedError, "prototype", { writable: false });
defineHidden(SuppressedError.prototype, "name", "SuppressedError");
defineHidden(SuppressedError.prototype, "message", "");

/** @param {unknown} value @returns {asserts value is Function} */
function expectFunction(value) {
  if (typeof value !== "function") throw new TypeError("the disposer is not a function");
}

/** @param {any} resource @param {symbol} key */
function methodOf(resource, key) {
  if (Object(resource) !== resource) throw new TypeError("only an object can be disposed of");
  return resource[key];
}

/** The errors of disposing, each suppressing the one before. @param {unknown[]} errors */
function throwIfAny(errors) {
  const message = "An error was suppressed during disposal";
  if (errors.length)
    throw errors.reduce((earlier, error) => SuppressedError(error, earlier, message));
}

/** @param {unknown} method @param {unknown} self @param {unknown[]} args @returns {Disposer} */
function bind(method, self, args) {
  expectFunction(method);
  return () => Reflect.apply(method, self, args);
}

/**
 * A class with all but the method that disposes, and the function that closes an instance and
 * returns its disposers.
 * @param {string} name
 * @param {(resource: unknown) => Disposer | undefined} disposerOf
 */
function stackClass(name, disposerOf) {
  /** @type {(stack: any) => (Disposer | undefined)[]} */
  let take = () => [];

  class Stack {
    /** Undefined stands for a resource that is null. @type {(Disposer | undefined)[]} */
    #disposers = [];
    #disposed = false;

    static {
      take = (/** @type {Stack} */ stack) => {
        stack.#disposed = true;
        return stack.#disposers.splice(0);
      };
    }

    #open() {
      if (this.#disposed) throw new ReferenceError(`the ${name} is already disposed of`);
      return this;
    }

    get disposed() {
      return this.#disposed;
    }

    /** @param {unknown} value */
    use(value) {
      this.#open().#disposers.push(value == null ? undefined : disposerOf(value));
      return value;
    }

    /** @param {unknown} value @param {unknown} dispose */
    adopt(value, dispose) {
      this.#open().#disposers.push(bind(dispose, undefined, [value]));
      return value;
    }

    /** @param {unknown} dispose */
    defer(dispose) {
      this.#open().#disposers.push(bind(dispose, undefined, []));
    }

    move() {
      const moved = new Stack();
      moved.#disposers = take(this.#open());
      return moved;
    }
  }
  defineHidden(Stack, "name", name, false);
  defineHidden(Stack.prototype, Symbol.toStringTag, name, false);
  return { Stack, take };
}

/** @param {unknown} resource */
function syncDisposerOf(resource) {
  return bind(methodOf(resource, Symbol.dispose), resource, []);
}

/** An async stack does not wait for what a sync disposer returns. @param {unknown} resource */
function asyncDisposerOf(resource) {
  const method = methodOf(resource, Symbol.asyncDispose);
  if (method != null) return bind(method, resource, []);
  const dispose = syncDisposerOf(resource);
  return async () => void dispose();
}

const syncKind = stackClass("DisposableStack", syncDisposerOf);
const asyncKind = stackClass("AsyncDisposableStack", asyncDisposerOf);

const { dispose, disposeAsync } = {
  dispose() {
    const errors = [];
    for (const disposer of syncKind.take(this).reverse()) {
      try {
        disposer?.();
      } catch (error) {
        errors.push(error);
      }
    }
    throwIfAny(errors);
  },

  async disposeAsync() {
    const disposers = asyncKind.take(this).reverse();
    const errors = [];
    let hasAwaited = false;
    for (const disposer of disposers.filter((item) => item !== undefined)) {
      try {
        const result = disposer();
        hasAwaited = true;
        await result;
      } catch (error) {
        errors.push(error);
      }
    }
    if (!hasAwaited && disposers.includes(undefined)) await undefined;
    throwIfAny(errors);
  },
};
defineHidden(syncKind.Stack.prototype, "dispose", dispose);
defineHidden(syncKind.Stack.prototype, Symbol.dispose, dispose);
defineHidden(asyncKind.Stack.prototype, "disposeAsync", disposeAsync);
defineHidden(asyncKind.Stack.prototype, Symbol.asyncDispose, disposeAsync);

module.exports = {
  SuppressedError,
  DisposableStack: syncKind.Stack,
  AsyncDisposableStack: asyncKind.Stack,
};
