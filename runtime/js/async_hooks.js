// Node's `async_hooks`, as far as it carries a context. A context is a Map from each storage to its
// store, and is never changed once a callback may hold it.
const { getContext, setContext } = require("binding:context");

/** @param {Context} context @param {Function} callback @param {unknown} self @param {unknown[]} args */
function callIn(context, callback, self, args) {
  const outer = getContext();
  setContext(context);
  try {
    return Reflect.apply(callback, self, args);
  } finally {
    setContext(outer);
  }
}

/** @param {unknown} value */
function expectFunction(value) {
  if (typeof value !== "function")
    throw require("internal/failures").wrongType("fn", "of type function", value);
}

let lastId = 1;

class AsyncResource {
  #context = getContext();
  #id = ++lastId;

  /** @param {string} type */
  constructor(type) {
    if (typeof type !== "string")
      throw require("internal/failures").wrongType("type", "of type string", type);
  }

  /** @param {Function} callback @param {string} [type] @param {unknown} [self] */
  static bind(callback, type, self) {
    return new AsyncResource(type ?? "bound-anonymous-fn").bind(callback, self);
  }

  /** @param {Function} callback @param {unknown} [self] @param {unknown[]} args */
  runInAsyncScope(callback, self, ...args) {
    return callIn(this.#context, callback, self, args);
  }

  /** @param {Function} callback @param {unknown} [self] */
  bind(callback, self) {
    expectFunction(callback);
    const run = this.runInAsyncScope.bind(this, callback);
    /** @this {unknown} @param {unknown[]} args */
    function bound(...args) {
      return run(self === undefined ? this : self, ...args);
    }
    return Object.defineProperty(bound, "length", { value: callback.length });
  }

  asyncId() {
    return this.#id;
  }

  /** There are no hooks to tell. */
  emitDestroy() {
    return this;
  }
}

class AsyncLocalStorage {
  /** What stands for this storage in a context. A new one forgets all the stores so far. */
  #key = {};
  #defaultValue;
  #name;

  /** @param {{defaultValue?: unknown, name?: unknown}} [options] */
  constructor({ defaultValue, name = "" } = {}) {
    this.#defaultValue = defaultValue;
    this.#name = `${name}`;
  }

  /** @param {Function} callback */
  static bind(callback) {
    return AsyncResource.bind(callback);
  }

  static snapshot() {
    return AsyncResource.bind((/** @type {Function} */ run, /** @type {unknown[]} */ ...args) =>
      run(...args),
    );
  }

  get name() {
    return this.#name;
  }

  getStore() {
    const context = getContext();
    return context?.has(this.#key) ? context.get(this.#key) : this.#defaultValue;
  }

  /** @param {unknown} store */
  enterWith(store) {
    setContext(new Map(getContext()).set(this.#key, store));
  }

  /** What the callback enters in another storage outlasts it, as on Node.
   * @param {unknown} store @param {Function} callback @param {unknown[]} args */
  run(store, callback, ...args) {
    const outer = this.getStore();
    this.enterWith(store);
    try {
      return Reflect.apply(callback, null, args);
    } finally {
      this.enterWith(outer);
    }
  }

  /** @param {Function} callback @param {unknown[]} args */
  exit(callback, ...args) {
    return this.run(undefined, callback, ...args);
  }

  disable() {
    this.#key = {};
  }
}

module.exports = { AsyncLocalStorage, AsyncResource };
