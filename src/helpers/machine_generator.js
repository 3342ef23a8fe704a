// Plain generators, on top of a state machine. Their body yields a plain value for `yield`, and the
// result of `$yieldAll` for `yield*`.

/**
 * @typedef {object} GeneratorState
 * @property {object} object the generator, to tell it from objects that inherit from it
 * @property {Resumable | null} machine null once it has finished
 * @property {IteratorRecord | null} inner of a `yield*` in progress
 * @property {boolean} running
 */

/**
 * The generator function whose calls drive `body`. See `$async`.
 * @param {Body} body
 * @param {PropertyKey} [name]
 */
function $generator(body, name) {
  return $markSyncGenerator($wrapper($generatorObject, null, body, name));
}

/**
 * Makes `fn` pass for a generator function, with a fresh `prototype`. See `$mark`.
 * @param {Function} fn
 * @param {PropertyKey} [name]
 */
function $markSyncGenerator(fn, name) {
  return $dress(fn, $generatorKind(), name);
}

/**
 * The generator object for one call of `body`. See `$spawnGenerator`.
 * @param {Body} body
 * @param {unknown} self
 * @param {ArrayLike<unknown>} args
 * @param {Function} [owner]
 */
function $startGenerator(body, self, args, owner) {
  return $generatorObject(body.apply(self, /** @type {any} */ (args)), owner);
}

/** @param {Resumable} machine @param {Function} [owner] */
function $generatorObject(machine, owner) {
  var object = $instanceOf($generatorKind(), owner);
  /** @type {GeneratorState} */
  var state = { object: object, machine: machine, inner: null, running: false };
  // Behind a function, where code that freezes all that it can reach does not find it.
  $define(object, $realm().stateKey, function () {
    return state;
  });
  return object;
}

/** Tells the generator to forward requests to `iterable`. @param {unknown} iterable */
function $yieldAll(iterable) {
  var record = $iteratorRecord($iterator(iterable));
  var realm = $realm();
  realm.operand = record;
  return realm;
}

function $generatorKind() {
  "use strict";
  var kind = $functionKind("GeneratorFunction");
  if (kind.prototype) return kind;
  var realm = $realm();
  var host = realm.global;
  var objects = host.Object;
  var prototype = objects.create(iteratorPrototype());
  realm.stateKey = host.Symbol ? host.Symbol("state") : "@@state";
  $define(prototype, "constructor", kind);
  defineMethod("next");
  defineMethod("return");
  defineMethod("throw");
  $define(prototype, $symbol("toStringTag"), "Generator");
  $define(kind, "prototype", prototype);
  return kind;

  // The engine's own, where there is one, has the iterator helpers.
  function iteratorPrototype() {
    var key = $symbol("iterator");
    /** @type {any} */
    var list = [];
    var shared = list[key] && objects.getPrototypeOf(objects.getPrototypeOf(list[key]()));
    if (shared && shared[key]) return shared;
    /** @this {unknown} */
    function itself() {
      return this;
    }
    $define((shared = {}), key, itself, true);
    return shared;
  }

  /** @param {Verb} verb */
  function defineMethod(verb) {
    var method = $getterOf({
      get f() {
        var stateOf = $isObject(this) && /** @type {any} */ (this)[realm.stateKey];
        var state = stateOf && stateOf();
        if (!state || state.object !== this)
          throw $typeError(verb + " was called on something that is not a generator");
        if (state.running) throw $typeError("Generator is already running");
        state.running = true;
        try {
          return resume(state, verb, arguments[0]);
        } finally {
          state.running = false;
        }
      }
    });
    $define($dress(method, host.Function.prototype, verb), "length", 1);
    $define(prototype, verb, method, true);
  }

  /** @param {GeneratorState} state @param {Verb} verb @param {unknown} value */
  function resume(state, verb, value) {
    for (var machine = state.machine; machine; verb = "next", value = void 0) {
      if (state.inner) {
        try {
          var step = forward(state.inner, verb, value);
          if (step && !step.done) return step;
          if (step) value = step.value;
          if (verb === "throw") verb = "next";
        } catch (error) {
          verb = "throw";
          value = error;
        }
        state.inner = null;
      }
      state.machine = null; // for good, if this throws
      var result = verb === "next" ? machine.next(value) : machine[verb](value);
      if (!result.done) state.machine = machine;
      if (result.value !== realm) return result;
      state.inner = realm.operand;
      realm.operand = null;
    }
    if (verb === "throw") throw value;
    return { value: verb === "return" ? value : void 0, done: true };
  }

  /**
   * Returns the inner iterator's result, or null if it has no `return` to call.
   * @param {IteratorRecord} record @param {Verb} verb @param {unknown} value
   */
  function forward(record, verb, value) {
    var iterator = record.iterator;
    var method = verb === "next" ? record.next : iterator[verb];
    if (method != null || verb === "next") return $iteratorResult($call(method, iterator, [value]));
    if (verb === "return") return null;
    $closeIterator(iterator);
    throw $typeError("the iterator has no `throw` method");
  }
}
