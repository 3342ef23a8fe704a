// The tree of tests and suites, and the order in which they and their hooks run.
const core = require("binding:core");
const { AsyncLocalStorage } = require("async_hooks");
const { TestContext } = require("internal/test/context");
const report = require("internal/test/report");
const { AbortController } = require("internal/web/abort");
const process = require("process");

/** @typedef {"before" | "after" | "beforeEach" | "afterEach"} HookKind */
/** @typedef {{run: Function, timeout?: number}} Step a test's body, or a hook */

/** The test whose code is running. */
const current = /** @type {{getStore(): Test | undefined, run: Function}} */ (new AsyncLocalStorage());

/** A reason for which a test did not get to fail by itself. */
class Cancellation extends Error {}

/** Settles when `run` is through, which says so by a callback if it takes one.
 * @param {Function} run @param {object} context */
async function complete(run, context) {
  if (run.length < 2) return await run.call(context, context);
  const { promise, resolve, reject } = Promise.withResolvers();
  const done = (/** @type {unknown} */ error) => (error ? reject(error) : resolve(undefined));
  if (typeof run.call(context, context, done)?.then !== "function") return await promise;
  promise.catch(() => {});
  throw new Error("passed a callback but also returned a Promise");
}

class Test {
  /** @type {Test[]} */
  children = [];
  /** @type {Record<HookKind, Step[]>} */
  hooks = { before: [], after: [], beforeEach: [], afterEach: [] };
  /** @type {string[]} */
  notes = [];
  /** The first that it met. @type {{error: unknown, isCancelled: boolean} | undefined} */
  failure;
  isOver = false;
  concurrency = 1;
  controller = new AbortController();
  /** The children that wait for their turn. @type {(() => void)[]} */
  #waiting = [];
  #running = 0;
  /** The `before` hooks so far, or for a suite its body. @type {Promise<unknown>} */
  #ready = Promise.resolve();
  /** Each ends the wait for a step that is under way. @type {Set<(value?: unknown) => void>} */
  #interrupts = new Set();
  #done = Promise.withResolvers();
  #isOpen;

  /** @param {Test | undefined} parent @param {string} name @param {any} options @param {Function} body */
  constructor(parent, name, options, body, isSuite = false) {
    const { concurrency, timeout, skip, todo, plan, signal } = options;
    this.parent = parent;
    this.name = name;
    this.body = body;
    this.isSuite = isSuite;
    this.skip = skip;
    this.todo = todo;
    this.plan = plan;
    this.concurrency = concurrency === true ? Infinity : Number(concurrency ?? parent?.concurrency) || 1;
    /** @type {number | undefined} */
    this.timeout = timeout ?? parent?.timeout;
    this.context = new TestContext(this);
    this.#isOpen = !isSuite;
    if (signal?.aborted) this.cancel("The test was aborted");
    signal?.addEventListener("abort", () => this.cancel("The test was aborted"));
  }

  /** Resolves when the child is over; in a suite, whose body must end first, at once.
   * @param {string} name @param {any} options @param {Function} body @returns {Promise<unknown>} */
  add(name, options, body, isSuite = false) {
    const child = new Test(this.isOver ? root : this, name, options, body, isSuite);
    const parent = child.parent ?? root;
    if (this.isOver) child.fail(new Error("test could not be started because its parent finished"));
    parent.children.push(child);
    if (isSuite && !child.skip) child.#ready = child.#attempt({ run: body });
    parent.#waiting.push(() => void child.#run());
    parent.#startNext();
    return parent.isSuite ? Promise.resolve() : child.#done.promise;
  }

  /** @param {HookKind} kind @param {Step} hook */
  addHook(kind, hook) {
    if (kind !== "before" || !this.#isOpen) this.hooks[kind].push(hook);
    else this.#ready = this.#ready.then(() => this.#attempt(hook));
  }

  /** @param {unknown} error */
  fail(error) {
    this.failure ??= { error, isCancelled: error instanceof Cancellation };
    for (const interrupt of this.#interrupts) interrupt();
  }

  /** @param {string} reason */
  cancel(reason) {
    if (this.isOver) return;
    for (const child of this.children) child.cancel(reason);
    if (this !== root) this.fail(new Cancellation(reason));
  }

  #startNext() {
    while (this.#isOpen && this.#running < this.concurrency && this.#waiting.length > 0) {
      this.#running++;
      this.#waiting.shift()?.();
    }
  }

  /** Waits for a step, unless the test fails first. @param {Step} step */
  async #attempt({ run, timeout }) {
    const { promise, resolve } = Promise.withResolvers();
    const timeOut = () => this.fail(new Cancellation(`test timed out after ${timeout}ms`));
    const timer = Number.isFinite(timeout) ? setTimeout(timeOut, timeout) : undefined;
    this.#interrupts.add(resolve);
    const step = current.run(this, complete, run, this.context);
    step.then(resolve, (/** @type {unknown} */ error) => {
      if (this.#interrupts.has(resolve)) this.fail(error);
    });
    await promise;
    this.#interrupts.delete(resolve);
    clearTimeout(timer);
    // A step that was cut short has lost no race. While it has a waiter, `trace` tells if it is stuck.
    if (this.failure?.isCancelled && !this.todo) step.catch(() => {});
  }

  /** The hooks of all its ancestors, the outermost first. @param {HookKind} kind @returns {Step[][]} */
  #inherited(kind) {
    return this.parent ? [...this.parent.#inherited(kind), this.parent.hooks[kind]] : [];
  }

  async #run() {
    const parent = this.parent ?? root;
    await parent.#ready;
    if (parent.failure) this.cancel("test did not finish before its parent and was cancelled");
    if (this.isSuite) await this.#runSuite();
    else if (!this.skip && !this.failure) await this.#runTest();
    const failed = this.children.filter((child) => child.failure && !child.todo).length;
    if (failed) this.fail(`${failed} subtest${failed > 1 ? "s" : ""} failed`);
    this.isOver = true;
    this.controller.abort();
    this.context.mock.reset();
    if (parent === root) report.show(this);
    parent.#running--;
    parent.#startNext();
    this.#done.resolve(undefined);
    if (parent === root && root.#running === 0) root.#cleanUpIfIdle();
  }

  async #runSuite() {
    await this.#ready;
    const isSkipped = this.skip || this.failure;
    for (const hook of this.hooks.before) if (!this.failure) await this.#attempt(hook);
    this.#isOpen = true;
    this.#startNext();
    await this.#attempt({ run: () => this.#childrenDone(), timeout: this.timeout });
    await this.#endChildren();
    if (!isSkipped) for (const hook of this.hooks.after) await this.#attempt(hook);
  }

  async #runTest() {
    for (const hook of this.#inherited("beforeEach").flat()) if (!this.failure) await this.#attempt(hook);
    if (!this.failure) await this.#attempt({ run: this.body, timeout: this.timeout });
    const { plan, context } = this;
    if (plan !== undefined && plan !== context._count)
      this.fail(new Error(`plan expected ${plan} assertions but received ${context._count}`));
    const hooks = [...this.#inherited("afterEach").reverse().flat(), ...this.hooks.after];
    for (const hook of hooks) await this.#attempt(hook);
    await this.#endChildren();
  }

  #childrenDone() {
    return Promise.all(this.children.map((child) => child.#done.promise));
  }

  #endChildren() {
    for (const child of this.children) child.cancel("test did not finish before its parent and was cancelled");
    return this.#childrenDone();
  }

  /** The file's `after` hooks cannot wait for the loop to end, since they close what keeps it alive. */
  #cleanUpIfIdle() {
    if (this.hooks.after.length === 0) return;
    core.post(core.CLOSE, async () => {
      if (this.#running > 0) return;
      for (const hook of this.hooks.after.splice(0)) await this.#attempt(hook);
    });
  }

  /** Makes the file's outcome that of its tests. */
  static takeOverProcess() {
    /** @param {unknown} error @param {Test | undefined} test */
    function blame(error, test) {
      const isRunning = test && test !== root && !test.isOver;
      if (!isRunning || !test.todo) core.countAsUncaught();
      if (isRunning) test.fail(error);
      else report.showStray(error, test === root ? undefined : test);
    }
    process.on("uncaughtException", (/** @type {unknown} */ error) => blame(error, current.getStore()));
    process.on("beforeExit", () => {
      root.cancel("Promise resolution is still pending but the event loop has already resolved");
      root.#cleanUpIfIdle();
    });
    process.on("exit", () => report.summarize(root));
  }
}

const root = new Test(undefined, "", {}, () => {});
let isStarted = false;

/** Where a test or a hook that is declared now belongs. @returns {Test} */
function currentTest() {
  if (!isStarted) Test.takeOverProcess();
  isStarted = true;
  return current.getStore() ?? root;
}

module.exports = { Test, currentTest };
