// Async functions that await once at most. They are the most common, and need no promise beside the
// one that `then` makes.

/**
 * Like `$spawn`, for a generator that yields once at most.
 * @param {Resumable} generator
 * @returns {Promise<unknown>}
 */
function $spawnOnce(generator) {
  try {
    var first = generator.next(void 0);
  } catch (error) {
    return $rejected(error);
  }
  var awaited = first.value;
  if (first.done) return $resolved(awaited);
  var realm = $promiseRealm();
  if (!$isObject(awaited)) return $tick(function () { return generator.next(awaited).value; });
  /** @param {unknown} error */
  var onError = function (error) { return generator.throw(error).value; };
  try {
    return $then(awaited, function (sent) { return generator.next(sent).value; }, onError);
  } catch (error) {
    return new realm.Promise(function (resolve) { resolve(onError(error)); });
  }
}

/** `$async`, for a body that yields once at most. @param {Body} body @param {PropertyKey} [name] */
function $asyncOnce(body, name) {
  return $mark($wrapper($spawnOnce, $rejected, body, name));
}

/** `$arrow`, likewise. @param {unknown} self @param {Body} body @param {PropertyKey} [name] */
function $arrowOnce(self, body, name) {
  return $mark($wrapper($spawnOnce, $rejected, body, name, [self]));
}

/** `$async`, for a plain function, which never awaits. @param {Body} body @param {PropertyKey} [name] */
function $asyncPlain(body, name) {
  return $mark($wrapper($resolved, $rejected, body, name));
}

/** `$arrow`, likewise. @param {unknown} self @param {Body} body @param {PropertyKey} [name] */
function $arrowPlain(self, body, name) {
  return $mark($wrapper($resolved, $rejected, body, name, [self]));
}
