// What the engine no longer checks once `let`, `const` and classes have become `var`s.

/**
 * Reads a variable that may still be unset.
 * @param {unknown} value
 * @param {string} name
 */
function $live(value, name) {
  if (value === "@@unwait.unset") throw ReferenceError("Cannot access '" + name + "' before initialization");
  return value;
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
      if (!write) throw TypeError("Assignment to constant variable.");
      write(value);
    }
  };
}
