// Running an async generator. Its body yields a plain value for `yield`, and the result of `$await`
// or `$delegate` for `await` and `yield*`.

/**
 * Tells the driver to await `value`. This function itself is the signal, so nothing is allocated,
 * and another copy of the helpers takes it for a plain value.
 * @native
 * @param {unknown} value
 */
function $await(value) {
  var signal = /** @type {any} */ ($await);
  signal.operand = value;
  signal.delegating = false;
  return signal;
}

/**
 * Tells the driver to forward requests to `iterable`, with the function left in the signal.
 * @native
 * @param {unknown} iterable
 */
function $delegate(iterable) {
  var record = $asyncIterator(iterable);
  var iterator = record.iterator;
  /** @type {Forward} */
  function forward(verb, value, answer, leave) {
    /** @param {unknown} error */
    function fail(error) {
      leave("throw", error);
    }
    /** @param {unknown} result */
    function finish(result) {
      leave(verb === "return" ? verb : "next", result);
    }
    function lacksThrow() {
      fail(TypeError("the iterator has no `throw` method"));
    }
    /** @param {any} step */
    function onStep(step) {
      try {
        var done = $iteratorResult(step).done;
        var produced = step.value;
      } catch (error) {
        return fail(error);
      }
      if (done) finish(produced);
      else answer(produced);
    }
    try {
      var method = verb === "next" ? record.next : iterator[verb];
      var missing = verb !== "next" && method == null;
      if (missing && verb === "throw") method = iterator.return;
      var absent = missing && method == null;
      var result = absent ? value : $call(method, iterator, missing ? [] : [value]);
    } catch (error) {
      return fail(error);
    }
    if (absent && verb === "throw") lacksThrow();
    else $then(result, !missing ? onStep : absent ? finish : lacksThrow, fail);
  }
  var signal = $await(forward);
  signal.delegating = true;
  return signal;
}

/**
 * The request queue of one async generator. Returns the function that adds a request to it.
 * @param {Resumable} generator
 */
function $asyncGeneratorDriver(generator) {
  /** @type {any} the request being served, or null */
  var first = null;
  /** @type {Request | null} of those that wait behind it */
  var last = null;
  /** @type {Forward | null} */
  var forward = null; // during a `yield*`
  /** @type {unknown} one that has been yielded, until its tick comes */
  var primitive;
  var started = false;
  var finished = false;
  var serving = false;
  var pending = false; // `first` is waiting to be served

  /** @param {unknown} value */
  function sendNext(value) {
    resume("next", value);
  }
  /** @param {unknown} error */
  function sendThrow(error) {
    resume("throw", error);
  }
  /** @param {unknown} value */
  function sendReturn(value) {
    send("return", value);
  }
  /** @param {unknown} error */
  function forwardThrow(error) {
    send("throw", error);
  }
  /** @param {unknown} value */
  function answer(value) {
    first.resolve({ value: value, done: finished });
    serveNext();
  }
  /** @param {unknown} error */
  function refuse(error) {
    first.reject(error);
    serveNext();
  }
  function answerPrimitive() {
    var value = primitive;
    primitive = void 0;
    answer(value);
  }
  function serveNext() {
    if (first.next) serve(first.next);
    else first = last = null;
  }

  // A loop, because a long queue on a finished generator would overflow the stack.
  /** @param {Request} request */
  function serve(request) {
    first = request;
    if (started && !finished && request.verb === "next") return send("next", request.value);
    pending = true;
    if (serving) return;
    serving = true;
    try {
      while (pending) {
        pending = false;
        if (!started && first.verb !== "next") finished = true;
        started = true;
        if (first.verb === "return" && finished) $then(first.value, answer, refuse);
        else if (first.verb === "return") $then(first.value, sendReturn, forwardThrow);
        else if (!finished) send(first.verb, first.value);
        else if (first.verb === "next") answer(void 0);
        else refuse(first.value);
      }
    } finally {
      serving = false;
    }
  }

  /** @param {Verb} verb @param {unknown} value */
  function send(verb, value) {
    first.value = void 0; // a suspended generator must not keep it alive
    if (forward) forward(verb, value, answer, resume);
    else resume(verb, value);
  }

  /** @param {Verb} verb @param {unknown} value */
  function resume(verb, value) {
    forward = null;
    try {
      var result = verb === "next" ? generator.next(value) : generator[verb](value);
    } catch (error) {
      finished = true;
      return refuse(error);
    }
    /** @type {any} */
    var yielded = result.value;
    if (result.done) {
      finished = true;
      return answer(yielded);
    }
    if (!$isObject(yielded)) {
      primitive = yielded;
      return $tick(answerPrimitive);
    }
    if (yielded !== $await) return $then(yielded, answer, sendThrow);
    var operand = yielded.operand;
    yielded.operand = null;
    if (!yielded.delegating) return $then(operand, sendNext, sendThrow);
    forward = operand;
    send("next", void 0);
  }

  return function (/** @type {Request} */ request) {
    if (!first) return serve(request);
    (last || first).next = request;
    last = request;
  };
}
