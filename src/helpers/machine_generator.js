// Plain generators, on top of a state machine.

/**
 * Makes `fn` pass for a generator function, and returns it. See `$dress`.
 * @param {Function} fn
 * @param {Function} [body]
 * @param {PropertyKey} [name]
 */
function $markGenerator(fn, body, name) {
  return $dress($withPrototype(fn, $generatorKind()), $generatorKind(), body, name);
}

/**
 * The generator object that runs a machine.
 * @param {Step} step
 * @param {unknown} [self]
 * @param {Function} [owner] the function that was called
 */
function $runGenerator(step, self, owner) {
  var generator = $instanceOf($generatorKind(), owner);
  var machine = $generatorMachine(step, self);
  var running = false;
  /** @param {unknown} receiver @param {Verb} verb @param {unknown} value */
  function request(receiver, verb, value) {
    if (receiver !== generator) throw TypeError(verb + " was called on something that is not a generator");
    if (running) throw TypeError("Generator is already running");
    if (!machine.resume) {
      if (verb === "throw") throw value;
      return { value: verb === "return" ? value : void 0, done: true };
    }
    running = true;
    try {
      var delegate = machine.delegate;
      var result = delegate ? delegate(verb, value) : $resume(machine, verb, value);
      while (machine.delegate && machine.delegate !== delegate) {
        delegate = machine.delegate;
        result = delegate("next", void 0);
      }
    } catch (error) {
      machine.resume = 0;
      running = false;
      throw error;
    }
    running = false;
    return result;
  }
  // Code that freezes all that it can reach finds no state in a function. To define a property takes
  // longer than all the rest, and a symbol is hidden well enough without.
  var key = /** @type {any} */ ($generatorKind).requestKey;
  if (typeof key === "symbol") generator[key] = request;
  else $define(generator, key, request);
  return generator;
}

/**
 * Starts a `yield*`: until the iterator is done, requests go to it instead of the machine.
 * @param {unknown} iterable
 * @param {GeneratorMachine} machine
 */
function $yieldAll(iterable, machine) {
  var record = $iteratorRecord($iterator(iterable));
  var iterator = record.iterator;
  machine.delegate = function (verb, value) {
    try {
      var method = verb === "next" ? record.next : iterator[verb];
      if (method != null || verb === "next") {
        var result = $iteratorResult($call(method, iterator, [value]));
        if (!result.done) return result;
        value = result.value;
        if (verb === "throw") verb = "next";
      } else if (verb === "throw") {
        $closeIterator(iterator);
        throw TypeError("the iterator has no `throw` method");
      }
    } catch (error) {
      verb = "throw";
      value = error;
    }
    machine.delegate = null;
    return $resume(machine, verb, value);
  };
}

/** The prototype of generator functions. Its `prototype` is that of their objects. */
function $generatorKind() {
  "use strict";
  var cache = /** @type {any} */ ($generatorKind);
  // Kept here, since a later script may declare `$functionKind` anew without this function.
  var kind = cache.kind || (cache.kind = $functionKind("GeneratorFunction"));
  var symbols = typeof Symbol === "function" && Symbol;
  if (cache.Symbol === symbols) return kind;
  if (!kind.prototype) $define(kind, "prototype", $generatorPrototype(kind));
  // The rest is done again if a polyfill of Symbol comes later.
  var key = $symbolKey("iterator");
  cache.Symbol = symbols;
  $tag(kind.prototype, "Generator");
  if (kind.prototype[key]) return kind;
  $defineMethod(Object.getPrototypeOf(kind.prototype), key, 0, {
    get f() {
      return this;
    }
  });
  return kind;
}

/** @param {object} kind */
function $generatorPrototype(kind) {
  "use strict";
  // The engine's own prototype of iterators, where there is one, has the iterator helpers.
  var key = $symbolKey("iterator");
  /** @type {any} */
  var list = [];
  var shared = list[key] && Object.getPrototypeOf(Object.getPrototypeOf(list[key]()));
  var prototype = Object.create(shared && shared[key] ? shared : {});
  var requestKey = typeof Symbol === "function" ? Symbol("request") : "@@request";
  /** @type {any} */ ($generatorKind).requestKey = requestKey;
  $define(prototype, "constructor", kind);
  ["next", "return", "throw"].forEach(function (verb) {
    $defineMethod(prototype, verb, 1, {
      get f() {
        var request = this != null && /** @type {any} */ (this)[requestKey];
        if (!request) throw TypeError(verb + " was called on something that is not a generator");
        return request(this, verb, arguments[0]);
      }
    });
  });
  return prototype;
}
