// The `t` that a test, a suite or a hook is given.
const { expectType } = require("internal/failures");
const { MockTracker } = require("internal/test/mock");

/** @typedef {InstanceType<typeof import("internal/test/runner").Test>} Test */

const HOOK_KINDS = /** @type {const} */ (["before", "after", "beforeEach", "afterEach"]);

/** The name, the options and the body, each of which may be left out.
 * @param {any[]} args @returns {[string, any, Function]} */
function testArguments(args) {
  const body = args.find((each) => typeof each === "function");
  const name = (typeof args[0] === "string" && args[0]) || body?.name || "<anonymous>";
  return [name, args.find((each) => each && typeof each === "object") ?? {}, body ?? (() => {})];
}

/** `before` and the like. @param {() => Test} owner @returns {Record<string, Function>} */
function hookFunctions(owner) {
  return Object.fromEntries(
    HOOK_KINDS.map((kind) => [
      kind,
      (/** @type {Function} */ run, /** @type {{timeout?: number}} */ { timeout } = {}) => {
        expectType("fn", "function", run);
        owner().addHook(kind, { run, timeout });
      },
    ]),
  );
}

class TestContext {
  mock = new MockTracker();
  /** Of the assertions and subtests, for `plan`. */
  _count = 0;
  #test;

  /** @param {Test} test */
  constructor(test) {
    this.#test = test;
    Object.assign(this, hookFunctions(() => test));
  }

  get name() {
    return this.#test.name;
  }

  /** @returns {string} */
  get fullName() {
    const { parent, name } = this.#test;
    return parent?.parent ? `${parent.context.fullName} > ${name}` : name;
  }

  get signal() {
    return this.#test.controller.signal;
  }

  get assert() {
    const checks = Object.entries(require("assert")).filter(([name]) => /^(?!strict$)[a-z]/.test(name));
    return Object.fromEntries(
      checks.map(([name, check]) => [
        name,
        (/** @type {unknown[]} */ ...args) => {
          this._count++;
          return check(...args);
        },
      ]),
    );
  }

  /** @param {unknown[]} args @returns {Promise<unknown>} */
  test(...args) {
    this._count++;
    return this.#test.add(...testArguments(args));
  }

  /** @param {number} count */
  plan(count) {
    this.#test.plan = count;
  }

  /** @param {unknown} message */
  diagnostic(message) {
    this.#test.notes.push(`${message}`);
  }

  /** @param {string} [reason] */
  skip(reason) {
    this.#test.skip = reason || true;
  }

  /** @param {string} [reason] */
  todo(reason) {
    this.#test.todo = reason || true;
  }

  /** `only` counts under Node's `--test-only`, which there is no way to give. */
  runOnly() {}
}

module.exports = { TestContext, hookFunctions, testArguments };
