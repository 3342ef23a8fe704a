// The one helper that is not ES5. Only the generator form uses it.

/**
 * Stands in for `$wrapper`. A method is no constructor either, and V8 makes one twenty times as
 * fast as a getter.
 * @param {Start} start
 * @param {((error: unknown) => unknown) | null} fail gets an error in the parameters, if given
 * @param {Body} body
 * @param {PropertyKey} [name]
 * @param {unknown[]} [receiver]
 * @returns {Function}
 */
function $methodWrapper(start, fail, body, name, receiver) {
  "use strict";
  var realm = $realm();
  var cache = /** @type {{shared?: object}} */ ($methodWrapper);
  /** @type {Function} */
  var wrapper = {
    ""() {
      if (/** @type {unknown} */ (this) === realm) return body; // asked for by `toString`
      try {
        var generator = body.apply(receiver ? receiver[0] : this, /** @type {any} */ (arguments));
      } catch (error) {
        if (!fail) throw error;
        return fail(error);
      }
      return start(generator, wrapper);
    }
  }[""];
  if (name === void 0) name = body.name;
  if (name !== "") $rename(wrapper, name);
  if (body.length) $define(wrapper, "length", body.length);
  // Otherwise the first call of each closure would make a prototype object for it.
  body.prototype = cache.shared || (cache.shared = function* () {}.prototype);
  return wrapper;
}
