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

/** What both kinds of stack hold. */
class Resources {
  /** Undefined stands for a null that an async stack was given. @type {(Disposer | undefined)[]} */
  disposers = [];
  disposed = false;

  open() {
    if (this.disposed) throw new ReferenceError("the stack is already disposed of");
    return this;
  }

  /** @param {unknown} method @param {unknown} self @param {unknown[]} args */
  add(method, self, args) {
    expectFunction(method);
    this.disposers.push(() => Reflect.apply(method, self, args));
  }

  /** Closes it, and returns its disposers. */
  take() {
    this.disposed = true;
    return this.disposers.splice(0);
  }
}

class DisposableStack {
  #resources = new Resources();

  get disposed() {
    return this.#resources.disposed;
  }

  /** @param {unknown} value */
  use(value) {
    const resources = this.#resources.open();
    if (value != null) resources.add(methodOf(value, Symbol.dispose), value, []);
    return value;
  }

  /** @param {unknown} value @param {unknown} dispose */
  adopt(value, dispose) {
    this.#resources.open().add(dispose, undefined, [value]);
    return value;
  }

  /** @param {unknown} dispose */
  defer(dispose) {
    this.#resources.open().add(dispose, undefined, []);
  }

  move() {
    const moved = new DisposableStack();
    moved.#resources.disposers = this.#resources.open().take();
    return moved;
  }

  dispose() {
    const errors = [];
    for (const dispose of this.#resources.take().reverse()) {
      try {
        dispose?.();
      } catch (error) {
        errors.push(error);
      }
    }
    throwIfAny(errors);
  }
}

/** An async stack does not wait for what a sync disposer returns. @param {object} resource */
function asyncMethodOf(resource) {
  const method = methodOf(resource, Symbol.asyncDispose);
  if (method != null) return method;
  const dispose = methodOf(resource, Symbol.dispose);
  expectFunction(dispose);
  return async () => void Reflect.apply(dispose, resource, []);
}

class AsyncDisposableStack {
  #resources = new Resources();

  get disposed() {
    return this.#resources.disposed;
  }

  /** @param {any} value */
  use(value) {
    const resources = this.#resources.open();
    if (value == null) resources.disposers.push(undefined);
    else resources.add(asyncMethodOf(value), value, []);
    return value;
  }

  /** @param {unknown} value @param {unknown} dispose */
  adopt(value, dispose) {
    this.#resources.open().add(dispose, undefined, [value]);
    return value;
  }

  /** @param {unknown} dispose */
  defer(dispose) {
    this.#resources.open().add(dispose, undefined, []);
  }

  move() {
    const moved = new AsyncDisposableStack();
    moved.#resources.disposers = this.#resources.open().take();
    return moved;
  }

  async disposeAsync() {
    const disposers = this.#resources.take().reverse();
    const errors = [];
    let hasAwaited = false;
    for (const dispose of disposers.filter((disposer) => disposer !== undefined)) {
      try {
        const result = dispose();
        hasAwaited = true;
        await result;
      } catch (error) {
        errors.push(error);
      }
    }
    if (!hasAwaited && disposers.includes(undefined)) await undefined;
    throwIfAny(errors);
  }
}

defineHidden(DisposableStack.prototype, Symbol.dispose, DisposableStack.prototype.dispose);
defineHidden(
  AsyncDisposableStack.prototype,
  Symbol.asyncDispose,
  AsyncDisposableStack.prototype.disposeAsync,
);
for (const { prototype, name } of [DisposableStack, AsyncDisposableStack]) {
  defineHidden(prototype, Symbol.toStringTag, name, false);
}

module.exports = { SuppressedError, DisposableStack, AsyncDisposableStack };
