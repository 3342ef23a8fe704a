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
 */

/**
 * One call of a lowered generator. `step` runs from `state` on. It suspends by setting `resume`
 * and returning, and keeps `catch` and `finally` up to date.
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
  }
  /**
   * Takes a throw or a return through the handlers, until one suspends or none is left. A loop,
   * because a `try` in a loop may catch any number of errors without suspending.
   * @param {Machine} machine @param {unknown} sent @param {boolean} thrown
   */
  function unwind(machine, sent, thrown) {
    machine.resume = 0;
    for (var state; !machine.resume && (state = thrown ? machine.catch : machine.finally); ) {
      if (state === machine.finally) sent = { thrown: thrown, value: sent };
      machine.catch = 0; // the handler sets it, unless the stack is too full to call it
      try {
        sent = machine.step.call(machine.self, state, sent, machine);
        thrown = false;
      } catch (error) {
        machine.resume = 0;
        sent = error;
        thrown = true;
      }
    }
    if (thrown) throw sent;
    return sent;
  }
  // The result is made in one place, where V8 can do without it.
  /** @this {Machine} @param {unknown} value */
  Machine.prototype.next = function (value) {
    var state = this.resume;
    var thrown = false;
    this.resume = 0;
    try {
      value = this.step.call(this.self, state, value, this);
    } catch (error) {
      value = error;
      thrown = true;
    }
    if (thrown || (!this.resume && this.finally)) value = unwind(this, value, thrown);
    return { value: value, done: !this.resume };
  };
  /** @this {Machine} @param {unknown} error */
  Machine.prototype.throw = function (error) {
    return { value: unwind(this, error, true), done: !this.resume };
  };
  /** @this {Machine} @param {unknown} value */
  Machine.prototype.return = function (value) {
    return { value: unwind(this, value, false), done: !this.resume };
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
