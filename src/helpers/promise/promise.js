// A Promise for engines that have none, and no event loop either: the host runs its jobs. They
// come in the order that the language gives them.

/**
 * @typedef {object} PromiseRecord
 * @property {"pending" | "fulfilled" | "rejected"} state
 * @property {unknown} value
 * @property {(() => void)[]} reactions
 * @property {boolean} isHandled
 */

/** @typedef {(value: any) => void} Settle */

/** Adds `unwaitHelpers.runJobs`, and `Promise` unless there is one. @param {any} host */
function installPromise(host) {
  var RECORD = "@@unwait.promise";
  /** @type {(() => void)[]} */
  var jobs = [];
  var nextJob = 0;
  /** @type {PromiseRecord[]} */
  var rejections = [];

  /**
   * Runs jobs until none is left. The reason of a rejection that nothing has handled by then goes
   * to `onUnhandled`; without one it is thrown, and the next call goes on from there.
   * @param {(reason: unknown) => void} [onUnhandled]
   */
  function runJobs(onUnhandled) {
    for (;;) {
      while (nextJob < jobs.length) takeJob()();
      var record = rejections.shift();
      if (!record) return;
      if (record.isHandled) continue;
      if (!onUnhandled) throw record.value;
      onUnhandled(record.value);
    }
  }

  // `shift` takes linear time in small engines, so jobs that are done leave in bulk.
  function takeJob() {
    var job = jobs[nextJob++];
    if (nextJob * 2 >= jobs.length) {
      jobs = jobs.slice(nextJob);
      nextJob = 0;
    }
    return job;
  }

  /** @param {PromiseRecord} record @param {"fulfilled" | "rejected"} state @param {unknown} value */
  function settle(record, state, value) {
    record.state = state;
    record.value = value;
    for (var i = 0; i < record.reactions.length; i++) jobs.push(record.reactions[i]);
    record.reactions = [];
    if (state === "rejected" && !record.isHandled) rejections.push(record);
  }

  /** @param {any} promise @param {any} value */
  function resolvePromise(promise, value) {
    try {
      if (value === promise) throw TypeError("a promise cannot be resolved with itself");
      var then = $isObject(value) && value.then;
    } catch (error) {
      return settle(promise[RECORD], "rejected", error);
    }
    if (typeof then !== "function") return settle(promise[RECORD], "fulfilled", value);
    jobs.push(function () {
      runResolver(promise, then, value);
    });
  }

  /** Only the first call or exception counts.
   * @param {any} promise @param {Function} resolver @param {unknown} self */
  function runResolver(promise, resolver, self) {
    var isResolved = false;
    /** @param {unknown} value */
    function resolve(value) {
      if (isResolved) return;
      isResolved = true;
      resolvePromise(promise, value);
    }
    /** @param {unknown} reason */
    function reject(reason) {
      if (isResolved) return;
      isResolved = true;
      settle(promise[RECORD], "rejected", reason);
    }
    try {
      $call(resolver, self, [resolve, reject]);
    } catch (error) {
      reject(error);
    }
  }

  /** @type {any} @this {any} @param {Function} executor */
  var Promise = function Promise(executor) {
    if (!(this instanceof Promise)) throw TypeError("Promise must be called with `new`");
    if (typeof executor !== "function") throw TypeError("a Promise needs a function");
    $define(this, RECORD, { state: "pending", value: void 0, reactions: [], isHandled: false });
    runResolver(this, executor, void 0);
  };

  /** @this {any} @param {unknown} onValue @param {unknown} onError */
  function then(onValue, onError) {
    /** @type {PromiseRecord} */
    var record = this[RECORD];
    if (!record) throw TypeError("`then` must be called on a promise");
    return new Promise(function (/** @type {Settle} */ resolve, /** @type {Settle} */ reject) {
      function react() {
        var isFulfilled = record.state === "fulfilled";
        var handler = isFulfilled ? onValue : onError;
        if (typeof handler !== "function") return (isFulfilled ? resolve : reject)(record.value);
        try {
          resolve(handler(record.value));
        } catch (error) {
          reject(error);
        }
      }
      record.isHandled = true;
      (record.state === "pending" ? record.reactions : jobs).push(react);
    });
  }

  /** @this {any} @param {unknown} onEither */
  function always(onEither) {
    if (typeof onEither !== "function") return this.then(onEither, onEither);
    /** @param {boolean} failed */
    function handler(failed) {
      return function (/** @type {unknown} */ outcome) {
        return resolved(/** @type {Function} */ (onEither)()).then(function () {
          if (failed) throw outcome;
          return outcome;
        });
      };
    }
    return this.then(handler(false), handler(true));
  }

  /** @param {any} value */
  function resolved(value) {
    if (value instanceof Promise && value.constructor === Promise) return value;
    return new Promise(function (/** @type {Settle} */ resolve) {
      resolve(value);
    });
  }

  /** @param {unknown} reason */
  function rejected(reason) {
    return new Promise(function () {
      throw reason;
    });
  }

  /**
   * A combinator. `subscribe` may `keep` one outcome of each item, and `finish` gets them all.
   * @param {(item: any, keep: Settle, resolve: Settle, reject: Settle) => void} subscribe
   * @param {(outcomes: unknown[]) => unknown} [finish] returns or throws the result
   */
  function combinator(subscribe, finish) {
    return function (/** @type {unknown} */ iterable) {
      return new Promise(function (/** @type {Settle} */ resolve, /** @type {Settle} */ reject) {
        /** @type {unknown[]} */
        var outcomes = [];
        var waiting = 1;
        function countDown() {
          try {
            if (!--waiting && finish) resolve(finish(outcomes));
          } catch (error) {
            reject(error);
          }
        }
        /** @param {number} index @param {unknown} outcome */
        function keep(index, outcome) {
          outcomes[index] = outcome;
          countDown();
        }
        var iterator = $iterator(iterable);
        for (var index = 0, step; !(step = iterator.next()).done; index++) {
          waiting++;
          subscribe(resolved(step.value), keep.bind(null, index), resolve, reject);
        }
        countDown();
      });
    };
  }

  /** @param {unknown[]} outcomes */
  function asTheyAre(outcomes) {
    return outcomes;
  }

  /** @param {unknown[]} errors */
  function throwTogether(errors) {
    var error = new Error("All promises were rejected");
    $define(error, "name", "AggregateError", true);
    $define(error, "errors", errors, true);
    throw error;
  }

  /** @param {object} target @param {Record<string, unknown>} methods */
  function addMethods(target, methods) {
    for (var name in methods) $define(target, name, methods[name], true);
  }

  addMethods(Promise.prototype, {
    then: then,
    catch: /** @this {any} @param {unknown} onError */ function (onError) {
      return this.then(void 0, onError);
    },
    finally: always
  });
  addMethods(Promise, {
    resolve: resolved,
    reject: rejected,
    all: combinator(function (item, keep, _resolve, reject) {
      item.then(keep, reject);
    }, asTheyAre),
    allSettled: combinator(function (item, keep) {
      item.then(
        function (/** @type {unknown} */ value) {
          keep({ status: "fulfilled", value: value });
        },
        function (/** @type {unknown} */ reason) {
          keep({ status: "rejected", reason: reason });
        }
      );
    }, asTheyAre),
    any: combinator(function (item, keep, resolve) {
      item.then(resolve, keep);
    }, throwTogether),
    race: combinator(function (item, _keep, resolve, reject) {
      item.then(resolve, reject);
    })
  });
  $tag(Promise.prototype, "Promise");

  host.unwaitHelpers.runJobs = runJobs;
  if (typeof host.Promise !== "function") $define(host, "Promise", Promise, true);
}
