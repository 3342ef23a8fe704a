// What random programs run against: values that log each thing done to them, and a clock that logs
// each microtask tick.
import vm from "node:vm";

/** Sent to the realm as text. Returns the names that a program can use.
 * @param {string[]} lines @param {boolean} [isOld] for an engine with no proxies and no inferred names */
export function createWorld(lines, isOld) {
  /** @type {WeakMap<object, string>} */
  const tags = new WeakMap();
  /** @type {Function[]} */
  const kept = [];
  let fuel = 60;
  let ticks = 0;
  let quiet = 0;

  /** @param {any} value @returns {string} */
  function show(value, depth = 2) {
    if (isOld && typeof value === "string" && /[({]/.test(value)) return "text";
    // Engines differ in the last digit of a power.
    if (isOld && typeof value === "number") return String(Number(value.toPrecision(12)));
    if (Object(value) !== value) return typeof value === "string" ? `"${value}"` : String(value);
    if (tags.has(value)) return `<${tags.get(value)}>`;
    if (value === globalThis) return "global";
    if (value instanceof Error) return /^Maximum call stack/.test(value.message) ? "StackOverflow" : value.name;
    if (typeof value === "function")
      return isOld ? `function /${value.length}` : `function ${value.name}/${value.length} ${Object.prototype.toString.call(value)}`;
    const keys = depth ? Object.keys(value) : [];
    const shown = keys.map((key) => {
      const { value: field, get } = Object.getOwnPropertyDescriptor(value, key) ?? {};
      return `${isOld ? show(key) : key}: ${get ? "getter" : show(field, depth - 1)}`;
    });
    return `${Object.prototype.toString.call(value).slice(8, -1)}{${shown}}`;
  }

  /** @param {unknown[]} values */
  function log(...values) {
    lines.push(
      `${ticks} ${values
        .map((value) => show(value))
        .join(" ")
        .slice(0, 300)}`,
    );
    quiet = 0;
    return values.at(-1);
  }

  /** @template {object} T @param {string} name @param {T} value */
  function tag(name, value) {
    tags.set(value, name);
    return value;
  }

  /** Can be read, written, called, constructed and converted. @param {string} name @returns {any} */
  function thing(name) {
    const inner = (/** @type {PropertyKey} */ key) => thing(`${name}.${String(key)}`.slice(-20));
    const handler = {
      get(/** @type {any} */ target, /** @type {PropertyKey} */ key) {
        if (key === Symbol.toPrimitive) return () => (log("convert", name), name.length);
        if (key === "prototype") return target.prototype;
        if (key === "then" || typeof key === "symbol") return undefined;
        log("get", name, key);
        return key === "nil" ? null : inner(key);
      },
      set: (/** @type {any[]} */ ...[, key, value]) => (log("set", name, key, value), true),
      deleteProperty: (/** @type {any[]} */ ...[, key]) => (log("delete", name, key), true),
      apply: (/** @type {any[]} */ ...[, self, args]) => (
        log("call", name, self, args),
        inner("()")
      ),
      construct: (/** @type {any[]} */ ...[, args]) => (log("new", name, args), inner("new")),
    };
    if (!isOld) return tag(name, new Proxy(function () {}, handler));
    /** @this {unknown} @param {unknown[]} args @returns {unknown} */
    function plain(...args) {
      return this instanceof plain ? handler.construct(plain, args) : handler.apply(plain, this, args);
    }
    for (const key of ["x", "y", "z", "m", "nil", "undefined", "number", "string", "object", "function", "boolean"]) {
      const set = (/** @type {unknown} */ value) => handler.set(plain, key, value);
      Object.defineProperty(plain, key, { get: () => handler.get(plain, key), set, configurable: true });
    }
    const convert = { value: handler.get(plain, Symbol.toPrimitive) };
    return tag(name, Object.defineProperties(plain, { valueOf: convert, toString: convert }));
  }

  /** @param {number} id decides how it behaves @param {boolean} isAsync */
  function iterable(id, isAsync) {
    let count = 0;
    /** @param {string} verb @param {() => unknown} result */
    const method =
      (verb, result) =>
      (/** @type {unknown[]} */ ...args) => {
        log(verb, id, ...args);
        return isAsync && id % 2 ? Promise.resolve().then(result) : result();
      };
    const next = method("next", () => {
      if (id % 11 === 0 && count === 1) throw id;
      const value = [count, undefined, [count], Promise.resolve(count)][(id + count) % 4];
      return { done: count++ > id % 3, value };
    });
    const close = method("return", () => {
      if (id % 7 === 0) throw id;
      return id % 13 === 0 ? 1 : { done: id % 4 > 0, value: id };
    });
    const iterator = {
      next,
      return: id % 5 === 0 ? undefined : close,
      throw: id % 3 === 0 ? undefined : method("throw", () => ({ done: id % 2 > 0, value: id })),
    };
    const key = isAsync ? Symbol.asyncIterator : Symbol.iterator;
    return tag(`iterable ${id}`, { [key]: () => (log("iterate", id), iterator) });
  }

  /** @param {any} generator @param {number} id decides what is asked of it */
  function drain(generator, id) {
    const isAsync = Symbol.asyncIterator in generator;
    /** @param {number} turn */
    function ask(turn) {
      const verb = turn === id % 9 ? ["throw", "return"][id % 2] : "next";
      /** @param {any} result */
      function onResult(result) {
        log("result", id, result);
        if (!result.done && turn < 25) ask(turn + 1);
      }
      try {
        const result = generator[verb](turn);
        if (isAsync)
          result.then(onResult, (/** @type {unknown} */ error) => log("rejected", id, error));
        else onResult(result);
      } catch (error) {
        log("threw", id, error);
      }
    }
    ask(0);
    if (isAsync && id % 4 === 0) ask(20);
  }

  /** Calls `fn`, and follows what it returns. @param {number} id @param {any} fn */
  function run(id, fn, self = thing("this")) {
    if (typeof fn !== "function" || fuel-- <= 0) return log("skipped", id, fn);
    try {
      const result = fn.call(self, id, undefined, 3);
      if (result instanceof Promise) {
        result.then(
          (value) => log("fulfilled", id, value),
          (error) => log("rejected", id, error),
        );
      } else if (/Generator/.test(Object.prototype.toString.call(result))) {
        drain(result, id);
      }
      return log("returned", id, fn, result);
    } catch (error) {
      return log("threw", id, error);
    }
  }

  // Once the program has been quiet for a while, the closures that it kept are called.
  function tick() {
    ticks++;
    if (++quiet === 30) {
      fuel = Math.max(fuel, 0) + (ticks < 300 ? 20 : 0);
      for (const fn of kept.splice(0, 20)) run(0, fn);
    }
    if (quiet < 40) Promise.resolve().then(tick);
  }
  Promise.resolve().then(tick);

  return {
    log,
    run,
    thing,
    more: () => fuel-- > 0 && fuel % 4 > 0,
    keep: (/** @type {Function} */ fn) => (kept.push(fn), fn),
    items: (/** @type {number} */ id) => iterable(id, false),
    stream: (/** @type {number} */ id) => iterable(id, true),
    // Not `then(() => value)`: if that is a promise, core-js takes a tick less than the standard.
    later: (/** @type {unknown} */ value) => new Promise((resolve) => Promise.resolve().then(() => resolve(value))),
    failing: (/** @type {unknown} */ error) => Promise.reject(error),
    thenable: (/** @type {unknown} */ value) =>
      tag("thenable", { then: (/** @type {Function} */ settle) => settle(log("then", value)) }),
    resource: (/** @type {number} */ id, /** @type {"dispose" | "asyncDispose"} */ key) =>
      tag(`resource ${id}`, {
        [Symbol[key]]() {
          log(key, id);
          if (id % 5 === 0) throw id;
        },
      }),
  };
}

// Messages and function texts differ between a program and its lowered forms.
export const setUp = `
  Function.prototype[Symbol.toPrimitive] = () => "function";
  Error.prototype.toString = function () { return this.name; };
  var createWorld = ${createWorld};`;

export const WORLD_NAMES = "log run thing more keep items stream later failing thenable resource".split(" ");

/** The text of a function that runs the program in the world given to it. @param {string} code */
export function withWorld(code) {
  return `(({ ${WORLD_NAMES} }) => (function () {${code}\n})())`;
}

const realm = vm.createContext({}, { microtaskMode: "afterEvaluate" });
vm.runInContext(setUp, realm);
process.on("unhandledRejection", () => {});

/** Runs a program until nothing is left to do. Returns its log, or null if it does not compile or
 * never ends. That includes endless recursion, which V8 stops at another depth on each run.
 * @param {string} code */
export function observe(code) {
  /** @type {string[]} */
  const lines = (realm.lines = []);
  let script;
  try {
    script = new vm.Script(`${withWorld(code)}(createWorld(lines))`);
  } catch {
    return null;
  }
  // A sloppy program may have left its variables there.
  for (const name of "abcdfgvw") delete realm[name];
  try {
    script.runInContext(realm, { timeout: 5000 });
  } catch (error) {
    if (/** @type {{code?: string}} */ (error)?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return null;
    lines.push(`failed: ${error}`);
  }
  const text = lines.join("\n");
  return text.includes("StackOverflow") ? null : text;
}
