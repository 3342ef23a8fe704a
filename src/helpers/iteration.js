// Async iteration, for `for await` and `yield*`.

/** @param {any} result */
function $iteratorResult(result) {
  if (!$isObject(result)) throw TypeError("the iterator's result is not an object");
  return result;
}

/**
 * The iterator of `iterable`. On engines that have none for them, arrays and strings get one.
 * @param {any} iterable
 * @returns {any}
 */
function $iterator(iterable) {
  var key = $symbolKey("iterator");
  var method = iterable[key];
  if (method === void 0 && typeof key !== "symbol") method = iterable["@@iterator"]; // older than the polyfill
  if (method != null) return $call(method, iterable, []);
  var tag = Object.prototype.toString.call(iterable);
  var isText = tag === "[object String]" && !(""[key]);
  var isList = tag === "[object Arguments]" || (/Array\]$/.test(tag) && !(typeof key === "symbol" && "keys" in []));
  if (!isText && !isList) throw TypeError(typeof iterable + " is not iterable");
  var items = isText ? iterable.match(/[\ud800-\udbff][\udc00-\udfff]|[\s\S]/g) || [] : iterable;
  var index = 0;
  return {
    next: function () {
      return index < items.length ? { value: items[index++], done: false } : { value: void 0, done: true };
    }
  };
}

/** @param {any} iterator @returns {IteratorRecord} */
function $iteratorRecord(iterator) {
  if (!$isObject(iterator)) throw TypeError("the iterator is not an object");
  return { iterator: iterator, next: iterator.next };
}

/** @param {any} iterable */
function $asyncIterator(iterable) {
  var method = iterable[$symbol("asyncIterator")];
  if (method != null) return $iteratorRecord($call(method, iterable, []));
  return $iteratorRecord($asyncFromSync($iteratorRecord($iterator(iterable))));
}

/** Calls the `return` of a sync iterator, if it has one. @param {any} iterator */
function $closeIterator(iterator) {
  var method = iterator.return;
  if (method != null) $iteratorResult($call(method, iterator, []));
}

/**
 * An async iterator that awaits each value of a sync one, and closes it if that fails.
 * @param {IteratorRecord} record
 */
function $asyncFromSync(record) {
  return {
    next: function () { return $askSync(record, "next", arguments); },
    return: function () { return $askSync(record, "return", arguments); },
    throw: function () { return $askSync(record, "throw", arguments); }
  };
}

/** @param {IteratorRecord} record @param {Verb} verb @param {ArrayLike<unknown>} args */
function $askSync(record, verb, args) {
  var iterator = record.iterator;
  var open = false; // whether an error must close the iterator
  /** @param {unknown} error @returns {unknown} */
  function closeAfter(error) {
    try {
      if (open && verb !== "return") $closeIterator(iterator);
    } catch (_lesserError) {
      // The first error wins.
    }
    open = false;
    return error;
  }
  try {
    var method = verb === "next" ? record.next : iterator[verb];
    if (method == null && verb === "return") return $resolved({ value: args[0], done: true });
    if (method == null && verb === "throw") {
      $closeIterator(iterator);
      throw TypeError("the iterator has no `throw` method");
    }
    var result = $iteratorResult($call(method, iterator, args));
    var done = !!result.done;
    var value = result.value;
    open = !done;
    return $then(
      value,
      function (awaited) { return { value: awaited, done: done }; },
      function (error) { throw closeAfter(error); }
    );
  } catch (error) {
    return $rejected(closeAfter(error));
  }
}

/**
 * The state of one `for await` loop:
 *
 *   for (loop = $iterate(subject); loop.step(await loop.next()); ) { x = loop.value; ... }
 *   // on any way out:
 *   if (loop.close()) loop.closed(await loop.value);
 *
 * @native
 * @param {unknown} iterable
 */
function $iterate(iterable) {
  var record = $asyncIterator(iterable);
  var iterator = record.iterator;
  var inBody = false;
  var loop = {
    /** @type {unknown} */
    value: void 0,
    next: function () {
      inBody = false;
      loop.value = void 0;
      return $call.call.call(/** @type {any} */ (record.next), iterator);
    },
    /** Whether there is a value. @param {any} result */
    step: function (result) {
      if ($iteratorResult(result).done) return false;
      loop.value = result.value;
      return (inBody = true);
    },
    /** Closes the iterator if the body was left early; true if `value` must then be awaited. */
    close: function () {
      if (!inBody) return false;
      inBody = false;
      var method = iterator.return;
      if (method == null) return false;
      loop.value = $call(method, iterator, []);
      return true;
    },
    closed: $iteratorResult
  };
  return loop;
}
