// The one helper that is not ES5. Only the generator form uses it.

/**
 * Stands in for `$wrapper`. A method is no constructor either, and V8 makes one twenty times as
 * fast as a getter.
 * @param {Start} start
 * @param {Body} body
 * @param {PropertyKey} [name]
 * @param {unknown[]} [receiver]
 * @returns {Function}
 */
function $methodWrapper(start, body, name, receiver) {
  "use strict";
  var cache = /** @type {{shared?: object}} */ ($methodWrapper);
  /** @type {Function} */
  var wrapper = {
    ""() {
      return start(body, receiver ? receiver[0] : this, arguments, wrapper);
    }
  }[""];
  if (name === void 0) name = body.name;
  if (name !== "") $rename(wrapper, name);
  if (body.length) $define(wrapper, "length", body.length);
  // Otherwise the first call of each closure would make a prototype object for it.
  body.prototype = cache.shared || (cache.shared = function* () {}.prototype);
  return wrapper;
}
