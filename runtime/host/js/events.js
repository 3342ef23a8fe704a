// EventEmitter. `process` is one, so this loads nothing more until it has to.
const { noteListener } = require("binding:core");

const errorMonitor = Symbol("events.errorMonitor");
const captureRejectionSymbol = Symbol.for("nodejs.rejection");
const CAPTURES = Symbol("kCapture");
const SHAPE_MODE = Symbol("shapeMode"); // only so that an emitter prints as it does on Node

/** @typedef {((...values: any[]) => any) & {listener?: Function}} Listener */
/** @typedef {string | symbol} Name */

/** @param {unknown} listener */
function expectListener(listener) {
  if (typeof listener === "function") return;
  require("internal/failures").expectType("listener", "function", listener);
}

/**
 * `_events` holds a function or an array for each name, as on Node, where libraries look into it.
 * An array is replaced, never changed, so an `emit` under way keeps its listeners.
 * @param {Emitter} emitter @param {Name} name @returns {Listener[]}
 */
function listenersOf(emitter, name) {
  const entry = emitter._events?.[name] ?? [];
  return typeof entry === "function" ? [entry] : entry;
}

/** @param {Emitter} emitter @param {Name} name @param {Listener[]} listeners */
function store(emitter, name, listeners) {
  if (!emitter._events || !Object.hasOwn(emitter, "_events")) initialise(emitter);
  const events = /** @type {NonNullable<Emitter["_events"]>} */ (emitter._events);
  emitter._eventsCount += Number(listeners.length > 0) - Number(name in events);
  if (listeners.length === 0) delete events[name];
  else events[name] = listeners.length === 1 ? listeners[0] : listeners;
}

/** @param {any} emitter */
function initialise(emitter) {
  emitter._events = Object.create(null);
  emitter._eventsCount = 0;
}

/** @param {Emitter} emitter @param {Name} name @param {number} count */
function warnOfLeak(emitter, name, count) {
  const owner = require("internal/inspect").inspect(emitter, { depth: -1 });
  const warning = new Error(
    `Possible EventEmitter memory leak detected. ${count} ${String(name)} listeners added to ` +
      `${owner}. MaxListeners is ${count - 1}. Use emitter.setMaxListeners() to increase limit`,
  );
  Object.assign(warning, { name: "MaxListenersExceededWarning", emitter, type: name, count });
  require("process").emitWarning(warning);
}

/** @param {Emitter} emitter @param {Name} name @param {Listener} listener @param {boolean} first */
function add(emitter, name, listener, first) {
  expectListener(listener);
  if (emitter._events?.newListener)
    emitter.emit("newListener", name, listener.listener ?? listener);
  noteListener(name, listener.listener ?? listener);
  const others = listenersOf(emitter, name);
  store(emitter, name, first ? [listener, ...others] : [...others, listener]);
  if (others.length > 0 && others.length === emitter.getMaxListeners()) {
    warnOfLeak(emitter, name, others.length + 1);
  }
}

/** @param {Emitter} emitter @param {Name} name @param {Listener} listener */
function forOneCall(emitter, name, listener) {
  expectListener(listener);
  let called = false;
  const wrapper = (/** @type {unknown[]} */ ...values) => {
    if (called) return undefined;
    called = true;
    emitter.removeListener(name, wrapper);
    return listener.apply(emitter, values);
  };
  return Object.assign(wrapper, { listener });
}

/** @param {unknown} value */
function unheardError(value) {
  if (value instanceof Error) return value;
  const message = `Unhandled error. (${require("internal/inspect").inspect(value)})`;
  const error = require("internal/failures").coded(Error, "ERR_UNHANDLED_ERROR", message);
  return Object.assign(error, { context: value });
}

/** @param {any} emitter @param {unknown} error @param {Name} name @param {unknown[]} values */
function reportRejection(emitter, error, name, values) {
  if (emitter[captureRejectionSymbol]) {
    emitter[captureRejectionSymbol](error, name, ...values);
    return;
  }
  emitter[CAPTURES] = false; // or an async `error` listener that fails would never end
  try {
    emitter.emit("error", error);
  } finally {
    emitter[CAPTURES] = true;
  }
}

/** The methods of EventEmitter, which is a function so that old code can `call` it. */
class Emitter {
  /** @type {Record<Name, Listener | Listener[]> | undefined} */
  _events;
  _eventsCount = 0;
  /** @type {number | undefined} */
  _maxListeners;

  /** @param {{captureRejections?: boolean}} [_options] */
  constructor(_options) {}

  /** @param {Name} name @param {...unknown} values */
  emit(name, ...values) {
    if (name === "error" && this._events?.[errorMonitor]) this.emit(errorMonitor, ...values);
    const listeners = listenersOf(this, name);
    if (name === "error" && listeners.length === 0) throw unheardError(values[0]);
    for (let i = 0; i < listeners.length; i++) {
      const result = listeners[i].apply(this, values);
      if (!result || !Reflect.get(this, CAPTURES) || typeof result.then !== "function") continue;
      result.then(undefined, (/** @type {unknown} */ error) => {
        require("process").nextTick(reportRejection, this, error, name, values);
      });
    }
    return listeners.length > 0;
  }

  /** @param {Name} name @param {Listener} listener */
  on(name, listener) {
    add(this, name, listener, false);
    return this;
  }

  /** @param {Name} name @param {Listener} listener */
  prependListener(name, listener) {
    add(this, name, listener, true);
    return this;
  }

  /** @param {Name} name @param {Listener} listener @returns {this} */
  once(name, listener) {
    return this.on(name, forOneCall(this, name, listener));
  }

  /** @param {Name} name @param {Listener} listener @returns {this} */
  prependOnceListener(name, listener) {
    return this.prependListener(name, forOneCall(this, name, listener));
  }

  /** @param {Name} name @param {Listener} listener */
  removeListener(name, listener) {
    expectListener(listener);
    const listeners = listenersOf(this, name);
    const index = listener.listener
      ? listeners.lastIndexOf(listener) // a `once` wrapper; far faster among thousands
      : listeners.findLastIndex((each) => each === listener || each.listener === listener);
    if (index < 0) return this;
    store(this, name, listeners.toSpliced(index, 1));
    if (this._events?.removeListener) {
      // Node unwraps a `once` listener only when it was the last.
      const original = listeners.length === 1 && listeners[0].listener;
      this.emit("removeListener", name, original || listener);
    }
    return this;
  }

  /** @param {Name} [name] */
  removeAllListeners(name) {
    const others = this.eventNames().filter((each) => each !== "removeListener");
    for (const each of name === undefined ? [...others, "removeListener"] : [name]) {
      for (const listener of listenersOf(this, each).toReversed()) {
        this.removeListener(each, listener);
      }
    }
    return this;
  }

  /** @param {Name} name */
  listeners(name) {
    return listenersOf(this, name).map((each) => each.listener ?? each);
  }

  /** @param {Name} name */
  rawListeners(name) {
    return [...listenersOf(this, name)];
  }

  /** @param {Name} name @param {Listener} [listener] */
  listenerCount(name, listener) {
    if (!listener) return listenersOf(this, name).length;
    return this.listeners(name).filter((each) => each === listener).length;
  }

  eventNames() {
    return Reflect.ownKeys(this._events ?? {});
  }

  /** @param {number} count */
  setMaxListeners(count) {
    if (typeof count !== "number" || !(count >= 0)) {
      throw require("internal/failures").outOfRange("setMaxListeners", ">= 0", count);
    }
    this._maxListeners = count;
    return this;
  }

  /** @returns {number} */
  getMaxListeners() {
    return this._maxListeners ?? EventEmitter.defaultMaxListeners;
  }
}

/** @this {any} @param {{captureRejections?: boolean}} [options] */
function EventEmitter(options) {
  if (!Object.hasOwn(this, "_events")) initialise(this);
  this._maxListeners ||= undefined;
  this[SHAPE_MODE] = false;
  this[CAPTURES] = Boolean(options?.captureRejections ?? EventEmitter.captureRejections);
}

// Enumerable, for `Object.assign(target, EventEmitter.prototype)`.
for (const name of Object.getOwnPropertyNames(Emitter.prototype).slice(1)) {
  EventEmitter.prototype[name] = Reflect.get(Emitter.prototype, name);
}
EventEmitter.prototype.addListener = Emitter.prototype.on;
EventEmitter.prototype.off = Emitter.prototype.removeListener;
EventEmitter.defaultMaxListeners = 10;
EventEmitter.captureRejections = false;

const statics = {
  EventEmitter: /** @type {typeof Emitter} */ (/** @type {unknown} */ (EventEmitter)),
  captureRejectionSymbol,
  errorMonitor,
  /** @param {any} emitter @param {Name} name @param {any} [options] @returns {Promise<any[]>} */
  once: (emitter, name, options) => require("internal/await_events").once(emitter, name, options),
  /** @param {any} emitter @param {Name} name @param {any} [options] @returns {AsyncIterableIterator<any>} */
  on: (emitter, name, options) => require("internal/await_events").on(emitter, name, options),
  /** @param {Emitter} emitter @param {Name} name */
  listenerCount: (emitter, name) => emitter.listenerCount(name),
  /** @param {any} source @param {string} name @returns {unknown[]} */
  getEventListeners: (source, name) =>
    source.listeners?.(name) ?? require("internal/web/event_target").listenersOf(source, name),
  /** @param {any} source @returns {number} */
  getMaxListeners: (source) => source.getMaxListeners?.() ?? EventEmitter.defaultMaxListeners,
  /** An EventTarget has no limit to set. @param {number} count @param {...any} sources */
  setMaxListeners(count, ...sources) {
    if (sources.length === 0) EventEmitter.defaultMaxListeners = count;
    for (const source of sources) source.setMaxListeners?.(count);
  },
  /** @param {any} signal @param {() => void} listener */
  addAbortListener(signal, listener) {
    if (signal.aborted) queueMicrotask(listener);
    return { [Symbol.dispose]: require("internal/failures").onAbort(signal, listener) };
  },
};

module.exports = Object.assign(statics.EventEmitter, statics);
