// Driving a state machine. Its step function runs from a state on, and suspends by setting `resume`
// and returning.

/**
 * One call of a lowered function.
 * @typedef {object} Machine
 * @property {number} resume the state to go on at; 0 unless it is suspended
 * @property {number} onThrow the state that a throw must visit, or 0
 * @property {number} onReturn the state that a return must visit, or 0
 */

/** @typedef {(this: unknown, state: number, sent: unknown, machine: Machine) => unknown} Step */
/** @typedef {Machine & {step: Step, self: unknown, delegate: Delegate | null}} GeneratorMachine */
/** @typedef {(verb: Verb, value: unknown) => Outcome} Delegate */
/** @typedef {{thrown: boolean, value: unknown}} Completion */

/**
 * Runs a machine as an async function: what it suspends with is awaited.
 * @native
 * @param {Step} step
 * @param {unknown} [self]
 * @returns {Promise<unknown>}
 */
function $run(step, self) {
  var machine = { resume: 1, onThrow: 0, onReturn: 0 };
  /** @type {(value: unknown) => void} */
  var resolve;
  /** @type {(error: unknown) => void} */
  var reject;
  var promise = new Promise(function (onResolve, onReject) {
    resolve = onResolve;
    reject = onReject;
  });
  /** @param {unknown} [sent] */
  function advance(sent) {
    var state = machine.resume;
    machine.resume = 0;
    try {
      var value = step.call(self, state, sent, machine);
      if (machine.resume) $then(value, advance, fail);
      else resolve(value);
    } catch (error) {
      reject(error);
    }
  }
  /** @param {unknown} error */
  function fail(error) {
    machine.resume = -1;
    if (machine.onThrow) advance(error);
    else reject(error);
  }
  advance();
  return promise;
}

/**
 * `$run` for a machine that has no handlers and suspends once at most. The promise of `then` serves
 * as its own.
 * @param {Step} step
 * @param {unknown} [self]
 * @returns {Promise<unknown>}
 */
function $runOnce(step, self) {
  var machine = { resume: 0, onThrow: 0, onReturn: 0 };
  try {
    var value = step.call(self, 1, void 0, machine);
    if (!machine.resume) return $resolved(value);
    if (!$isObject(value)) return $tick(function () { return step.call(self, machine.resume, value, machine); });
    return $then(
      value,
      function (sent) { return step.call(self, machine.resume, sent, machine); },
      function (error) { throw error; }
    );
  } catch (error) {
    return $rejected(error);
  }
}

/**
 * Wraps a step function that has a `try`, so that throws and returns visit its handlers. The result
 * has two more states: -1 throws what is sent, and -2 returns it.
 * @param {Step} step
 * @returns {Step}
 */
function $guard(step) {
  "use strict";
  return function (state, value, machine) {
    var thrown = state === -1;
    for (;;) {
      if (state < 0) {
        state = thrown ? machine.onThrow : machine.onReturn;
        if (!state) break;
        if (state === machine.onReturn) value = { thrown: thrown, value: value };
        machine.onThrow = 0;
      }
      try {
        value = step.call(this, state, value, machine);
        if (machine.resume) return value;
        thrown = false;
      } catch (error) {
        machine.resume = 0;
        value = error;
        thrown = true;
      }
      state = -1;
    }
    if (thrown) throw value;
    return value;
  };
}

/** Goes on with the throw or return that a `finally` held up. @param {Completion} completion */
function $complete(completion) {
  if (completion.thrown) throw completion.value;
  return completion.value;
}

/** @param {Step} step @param {unknown} self @returns {GeneratorMachine} */
function $generatorMachine(step, self) {
  return { resume: 1, onThrow: 0, onReturn: 0, step: step, self: self, delegate: null };
}

/**
 * Does for an unfinished machine what a generator's `next`, `throw` or `return` does.
 * @param {GeneratorMachine} machine
 * @param {Verb} verb
 * @param {unknown} value
 * @returns {Outcome}
 */
function $resume(machine, verb, value) {
  var state = machine.resume;
  if (verb !== "next") state = verb === "throw" ? machine.onThrow && -1 : machine.onReturn && -2;
  machine.resume = 0;
  if (state) value = machine.step.call(machine.self, state, value, machine);
  else if (verb === "throw") throw value;
  return { value: value, done: !machine.resume };
}

/**
 * Runs a machine as an async generator.
 * @native
 * @param {Step} step
 * @param {unknown} [self]
 * @param {Function} [owner] the function that was called
 */
function $runAsyncGenerator(step, self, owner) {
  var machine = $generatorMachine(step, self);
  return $asyncGeneratorObject({
    next: function (value) { return $resume(machine, "next", value); },
    "throw": function (error) { return $resume(machine, "throw", error); },
    "return": function (value) { return $resume(machine, "return", value); }
  }, owner);
}
