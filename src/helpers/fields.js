// Fields and private members, for engines that have neither.

/**
 * Defines a field.
 * @param {any} object
 * @param {PropertyKey} key
 * @param {unknown} value
 */
function $field(object, key, value) {
  Object.defineProperty(object, key, { value: value, writable: true, enumerable: true, configurable: true });
}

/**
 * What to assign `key` to, so as to define that field of `object`. It is the object itself, unless
 * that has or inherits a property which assignment would not simply replace.
 * @param {any} object
 * @param {string} key
 * @param {boolean} isTaken `key in object`
 */
function $fieldOf(object, key, isTaken) {
  if (!isTaken) return object;
  var own = Object.getOwnPropertyDescriptor(object, key);
  if (own && own.writable && own.enumerable && own.configurable) return object;
  return Object.defineProperty({}, key, { set: $field.bind(null, object, key) });
}

/**
 * Takes a method, a getter or a setter off a class, and returns its function.
 * @param {any} holder
 * @param {string} key
 */
function $detach(holder, key) {
  var property = /** @type {any} */ (Object).getOwnPropertyDescriptor(holder, key);
  delete holder[key];
  return property.value || property.get || property.set;
}

/**
 * A WeakMap, or else as much of one as a hidden property can be.
 * @returns {{get(key: any): any, set(key: object, value: unknown): unknown}}
 */
function $weakMap() {
  if (typeof WeakMap === "function") return new WeakMap();
  var key = "#" + Math.random();
  return {
    get: function (object) {
      if (object && {}.hasOwnProperty.call(object, key)) return object[key];
    },
    set: function (object, value) {
      Object.defineProperty(object, key, { value: value });
    }
  };
}

/**
 * The private members of a class's instances, or its static ones. Returns a function that gives an
 * object's record: that has the fields, and inherits the methods and accessors. For an object that
 * has no record, or not yet all its fields, it gives a stand-in that checks each use.
 *
 * In a record, `#` is its object, for accessors, and `!` says that all fields are there.
 * @param {string[]} fields in the order of their initialisation
 * @param {string[]} [methods] if the class's computed keys may use them, before they are defined
 */
function $private(fields, methods) {
  "use strict";
  var records = $weakMap();
  var members = (Record.prototype = Object.create(null));
  var checks = Object.create(null);
  /** @type {unknown} */
  var owner = records;
  /** @type {any} */
  var ownersRecord;
  var hasAccessors = false;
  /** @this {any} @param {object} object */
  function Record(object) {
    // A record that refers to its object keeps that alive through V8's minor collections.
    if (hasAccessors) this["#"] = object;
    this["!"] = !fields.length;
  }
  /** @param {string} key */
  function check(key) {
    /** @param {any} standIn */
    function real(standIn) {
      if (find.has(standIn["#"], key)) return records.get(standIn["#"]);
      throw TypeError("Cannot use private member #" + key + " of an object whose class did not declare it");
    }
    Object.defineProperty(checks, key, {
      configurable: true,
      get: function () {
        return real(this)[key];
      },
      set: function (value) {
        real(this)[key] = value;
      }
    });
  }
  /** @param {unknown} object */
  function find(object) {
    var record = object === owner ? ownersRecord : records.get(object);
    if (record && (record["!"] || (record["!"] = fields[fields.length - 1] in record))) return record;
    record = Object.create(checks);
    record["#"] = object;
    return record;
  }
  /** @param {object} object @param {boolean} [isClass] */
  find.add = function (object, isClass) {
    if (records.get(object)) throw TypeError("Cannot initialize private members twice on the same object");
    var record = new /** @type {any} */ (Record)(object);
    records.set(object, record);
    if (isClass) (owner = object), (ownersRecord = record);
    return record;
  };
  /** @param {any} object @param {string} key */
  find.has = function (object, key) {
    if (!$isObject(object)) throw TypeError("Cannot look for private member #" + key + " in " + String(object));
    return key in (records.get(object) || Object.create(null));
  };
  /** @param {string} key @param {Function} fn @param {"get" | "set"} [kind] */
  find.define = function (key, fn, kind) {
    /** @type {PropertyDescriptor} */
    var property = kind ? { configurable: true } : { value: fn };
    if (kind === "set" && !Object.getOwnPropertyDescriptor(members, key)) {
      property.get = function () {
        throw TypeError("#" + key + " was defined without a getter");
      };
    }
    if (kind) {
      hasAccessors = true;
      property[kind] = /** @this {any} */ function () {
        return fn.apply(this["#"], arguments);
      };
    }
    Object.defineProperty(members, key, property);
    check(key);
  };
  fields.concat(methods || []).forEach(check);
  return find;
}
