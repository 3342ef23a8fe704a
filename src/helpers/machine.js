// State machines, and what their code needs in place of syntax that cannot span a suspension.

/** @typedef {{thrown: boolean, value: unknown}} Completion */
/** @typedef {(this: unknown, state: number, sent: unknown, machine: Machine) => unknown} Step */

/**
 * @typedef {object} Machine
 * @property {Step} step
 * @property {unknown} self
 * @property {number} resume the state to go on at; 0 unless it is suspended
 * @property {number} catch the state that a throw must visit, or 0
 * @property {number} finally the state that a return must visit, or 0
 * @property {boolean} done
 * @property {unknown} value
 */

/**
 * One call of a lowered generator. `step` runs from `state` on. It suspends by setting `resume`
 * and returning, and keeps `catch` and `finally` up to date. The machine is its own result, so read
 * that at once.
 * @native
 * @param {Step} step
 * @param {unknown} [self]
 * @returns {Resumable}
 */
function $machine(step, self) {
  var cache = /** @type {any} */ ($machine);
  return new (cache.Machine || (cache.Machine = $machineClass()))(step, self);
}

function $machineClass() {
  /** @this {Machine} @param {Step} step @param {unknown} self */
  function Machine(step, self) {
    this.step = step;
    this.self = self;
    this.resume = 1;
    this.catch = this.finally = 0;
    this.done = false;
    this.value = void 0;
  }
  /**
   * A loop, because a `try` in a loop may catch any number of errors without suspending.
   * @param {Machine} machine @param {number} state @param {unknown} sent @param {boolean} thrown
   */
  function run(machine, state, sent, thrown) {
    for (; state; state = thrown ? machine.catch : machine.finally) {
      if (state === machine.finally) sent = { thrown: thrown, value: sent };
      machine.resume = 0;
      try {
        sent = machine.value = machine.step.call(machine.self, state, sent, machine);
        if (machine.resume) return machine;
        thrown = false;
      } catch (error) {
        sent = error;
        thrown = true;
      }
    }
    if (thrown) throw sent;
    machine.done = true;
    machine.value = sent;
    return machine;
  }
  /** @this {Machine} @param {unknown} value */
  Machine.prototype.next = function (value) {
    return run(this, this.resume, value, false);
  };
  /** @this {Machine} @param {unknown} error */
  Machine.prototype.throw = function (error) {
    return run(this, this.catch, error, true);
  };
  /** @this {Machine} @param {unknown} value */
  Machine.prototype.return = function (value) {
    return run(this, this.finally, value, false);
  };
  return Machine;
}

/** Goes on with the throw or return that a `finally` held up. @param {Completion} completion */
function $complete(completion) {
  if (completion.thrown) throw completion.value;
  return completion.value;
}

/** What a `let`, `const` or class holds until its declaration has run. */
function $unset() {
  return $realm();
}

/** Reads a variable that may still be unset. @param {unknown} value @param {string} name */
function $live(value, name) {
  var realm = $realm();
  if (value !== realm) return value;
  throw new realm.global.ReferenceError("Cannot access '" + name + "' before initialization");
}

/**
 * An object whose `value` stands for a variable that may be unset or, without `write`, is constant.
 * @param {string} name
 * @param {() => unknown} read
 * @param {(value: unknown) => void} [write]
 */
function $binding(name, read, write) {
  return {
    get value() {
      return $live(read(), name);
    },
    set value(value) {
      $live(read(), name);
      if (!write) throw $typeError("Assignment to constant variable.");
      write(value);
    }
  };
}

/**
 * Steps through `iterable` for a `for…of` loop or an array pattern.
 * @param {unknown} iterable
 */
function $each(iterable) {
  var record = $iteratorRecord($iterator(iterable));
  var iterator = record.iterator;
  var open = true;
  var each = {
    /** @type {unknown} */
    value: void 0,
    /** Whether there is one more item, which goes to `value`. @param {boolean} [unread] */
    step: function (unread) {
      if (!open) return false;
      open = false;
      var result = $iteratorResult($call(record.next, iterator, []));
      if (result.done) return false;
      if (!unread) each.value = result.value;
      return (open = true);
    },
    take: function () {
      return each.step() ? each.value : void 0;
    },
    rest: function () {
      var items = [];
      while (each.step()) items[items.length] = each.value;
      return items;
    },
    /** @param {any} completion why the iterator is left; its error wins over one from closing */
    close: function (completion) {
      try {
        if (!open) return;
        open = false;
        $closeIterator(iterator);
      } catch (error) {
        if (!completion.thrown) throw error;
      }
    }
  };
  return each;
}

/**
 * Like `$each`, for a `for…in` loop. Keys deleted meanwhile are skipped.
 * @param {unknown} subject
 */
function $keys(subject) {
  var objects = $realm().global.Object;
  /** @type {string[]} */
  var keys = [];
  var index = 0;
  for (keys[keys.length] in /** @type {any} */ (subject));
  return {
    value: "",
    step: function () {
      while (index < keys.length) {
        this.value = keys[index++];
        // Not `in`, which a proxy would answer through a trap that the loop does not use.
        for (var holder = objects(subject); holder; holder = objects.getPrototypeOf(holder)) {
          if (keys.hasOwnProperty.call(holder, this.value)) return true;
        }
      }
      return false;
    }
  };
}

/**
 * The value of `...rest` in an object pattern.
 * @param {any} source
 * @param {PropertyKey[]} taken
 */
function $rest(source, taken) {
  var host = $realm().global;
  var object = host.Object(source);
  var rest = {};
  host.Reflect.ownKeys(object).forEach(function (/** @type {PropertyKey} */ key) {
    if (taken.indexOf(key) >= 0 || !rest.propertyIsEnumerable.call(object, key)) return;
    host.Object.defineProperty(rest, key, {
      value: object[key],
      writable: true,
      enumerable: true,
      configurable: true
    });
  });
  return rest;
}
