// Event and EventTarget, with capture and bubbling.
const core = require("binding:core");
const { describeClass, privateField } = require("internal/classes");

/** A target's method that gives the next target on an event's way up. */
const PARENT = Symbol("parent");
/** A target's method that hears which type was just listened to. */
const LISTENED = Symbol("listened");
const isPage = core.model === "browser";
const [NONE, CAPTURING_PHASE, AT_TARGET, BUBBLING_PHASE] = [0, 1, 2, 3];

/** @typedef {{callback: any, once: boolean, rank: number, siblings: Map<unknown, Listener>}} Listener */

/** A target's listeners by phase and type, then by callback. It is no field of EventTarget, since
 * the global object is a target too. */
const registry = privateField();
let listenerCount = 0;

/** @type {(event: Event) => any} */
let stateOf;

class Event {
  #state;

  /** @param {string} type @param {any} [init] */
  constructor(type, init) {
    if (arguments.length === 0) throw new TypeError('The "type" argument must be specified');
    this.#state = {
      type: `${type}`,
      bubbles: Boolean(init?.bubbles),
      cancelable: Boolean(init?.cancelable),
      composed: Boolean(init?.composed),
      timeStamp: core.now(),
      target: null,
      currentTarget: null,
      eventPhase: NONE,
      isTrusted: false,
      defaultPrevented: false,
      cancelBubble: false,
      skipsListeners: false,
      path: [],
    };
  }

  preventDefault() {
    this.#state.defaultPrevented ||= this.#state.cancelable;
  }

  stopPropagation() {
    this.#state.cancelBubble = true;
  }

  stopImmediatePropagation() {
    this.#state.cancelBubble = this.#state.skipsListeners = true;
  }

  composedPath() {
    return [...this.#state.path];
  }

  static {
    stateOf = (event) => event.#state;
    const names = `type bubbles cancelable composed timeStamp target currentTarget eventPhase isTrusted
      defaultPrevented cancelBubble`;
    for (const name of names.split(/\s+/)) {
      Object.defineProperty(this.prototype, name, {
        get() {
          return stateOf(this)[name];
        },
        configurable: true,
      });
    }
    const phases = { NONE, CAPTURING_PHASE, AT_TARGET, BUBBLING_PHASE };
    Object.assign(this, phases);
    Object.assign(this.prototype, phases);
    describeClass(this, ["type", "defaultPrevented", "cancelable", "timeStamp"]);
  }
}

/** A subclass of Event with more fields. @param {string} name @param {object} defaults */
function eventClass(name, defaults) {
  const type = class extends Event {
    /** @param {string} type @param {any} [init] */
    constructor(type, init) {
      super(type, init);
      for (const [field, fallback] of Object.entries(defaults)) {
        Reflect.set(this, field, init?.[field] === undefined ? fallback : init[field]);
      }
    }
  };
  return Object.defineProperty(type, "name", { value: name });
}

/** A flag alone means `capture`. @param {any} options */
const captureOf = (options) => Boolean(typeof options === "object" ? options?.capture : options);

/** @param {object} target @param {string} type @param {boolean} capture */
function listenersFor(target, type, capture) {
  const key = `${Number(capture)}${type}`;
  const byKey = registry.get(target) ?? new Map();
  if (!byKey.has(key)) registry.set(target, byKey.set(key, new Map()));
  return /** @type {Map<unknown, Listener>} */ (byKey.get(key));
}

/** Of both phases, as they were added. @param {object} target @param {string} type */
function allListeners(target, type) {
  const both = [true, false].flatMap((capture) => [
    ...listenersFor(target, type, capture).values(),
  ]);
  return both.sort((a, b) => a.rank - b.rank);
}

/** @param {Listener} listener */
const isListening = (listener) => listener.siblings.get(listener.callback) === listener;

class EventTarget {
  /** @this {any} @param {string} type @param {unknown} callback @param {any} [options] */
  addEventListener(type, callback, options) {
    const siblings = listenersFor(this, `${type}`, captureOf(options));
    if (callback == null || options?.signal?.aborted || siblings.has(callback)) return;
    const added = { callback, once: Boolean(options?.once), rank: listenerCount++, siblings };
    siblings.set(callback, added);
    core.noteListener(type, callback);
    options?.signal?.addEventListener(
      "abort",
      () => isListening(added) && siblings.delete(callback),
    );
    this[LISTENED]?.(`${type}`);
  }

  /** @param {string} type @param {unknown} callback @param {any} [options] */
  removeEventListener(type, callback, options) {
    listenersFor(this, `${type}`, captureOf(options)).delete(callback);
  }

  /** @param {Event} event */
  dispatchEvent(event) {
    if (!(event instanceof Event)) {
      throw require("internal/failures").wrongType("event", "an instance of Event", event);
    }
    if (stateOf(event).eventPhase !== NONE) {
      const { DOMException } = require("internal/web/dom_exception");
      throw new DOMException("The event is already being dispatched.", "InvalidStateError");
    }
    stateOf(event).isTrusted = false;
    return dispatch(this, event, false);
  }
}
describeClass(EventTarget);

/** A page hears of it at once; Node throws it from a tick. @param {unknown} error */
function report(error) {
  if (isPage) core.reportUncaught(error);
  else require("binding:process").nextTick(core.reportUncaught, error);
}

/** @param {object} target @param {Event} event @param {boolean} capture @param {boolean} isTask */
function callListeners(target, event, capture, isTask) {
  const state = stateOf(event);
  if (state.cancelBubble) return;
  state.currentTarget = target;
  state.eventPhase =
    target === state.target ? AT_TARGET : capture ? CAPTURING_PHASE : BUBBLING_PHASE;
  const listeners = isPage
    ? [...listenersFor(target, state.type, capture).values()]
    : allListeners(target, state.type);
  for (const listener of listeners) {
    if (!isListening(listener)) continue;
    if (listener.once) listener.siblings.delete(listener.callback);
    try {
      if (typeof listener.callback === "function") listener.callback.call(target, event);
      else listener.callback.handleEvent(event);
    } catch (error) {
      report(error);
    }
    if (isTask) core.checkpoint();
    if (state.skipsListeners) return;
  }
}

/** Returns false if the default was prevented. @param {any} target @param {Event} event @param {boolean} isTask */
function dispatch(target, event, isTask) {
  const state = stateOf(event);
  const path = [];
  for (let node = target; node; node = node[PARENT]?.(state.type)) path.push(node);
  Object.assign(state, { target, path });
  // Node has no tree, and so no capturing phase.
  for (const node of isPage ? path.toReversed() : []) callListeners(node, event, true, isTask);
  for (const node of state.bubbles ? path : [target]) callListeners(node, event, false, isTask);
  Object.assign(state, {
    currentTarget: null,
    eventPhase: NONE,
    path: [],
    cancelBubble: false,
    skipsListeners: false,
  });
  return !state.defaultPrevented;
}

/**
 * Dispatches an event of the host's own.
 * @param {object} target @param {Event} event
 * @param {boolean} isTask whether no script is on the stack, so that microtasks run after each listener
 */
function fire(target, event, isTask) {
  stateOf(event).isTrusted = true;
  return dispatch(target, event, isTask && isPage);
}

/**
 * Defines `onTYPE`. A handler takes its place among the listeners when it is first set.
 * @param {object} holder @param {string} type
 * @param {(handler: Function, target: object, event: any) => boolean} call true prevents the default
 */
function defineHandler(
  holder,
  type,
  call = (handler, target, event) => handler.call(target, event) === false,
) {
  const handlers = privateField();
  /** @this {object} @param {Event} event */
  function listener(event) {
    if (call(/** @type {Function} */ (handlers.get(this)), this, event)) event.preventDefault();
  }
  Object.defineProperty(holder, `on${type}`, {
    get() {
      return handlers.get(this) ?? null;
    },
    set(handler) {
      const isSet = typeof handler === "function";
      handlers.set(this, isSet ? handler : undefined);
      EventTarget.prototype[isSet ? "addEventListener" : "removeEventListener"].call(
        this,
        type,
        listener,
      );
      core.noteListener(type, handler);
      if (isSet) this[LISTENED]?.(`on${type}`);
    },
    configurable: true,
  });
}

/** @param {object} target @param {string} type */
const listenersOf = (target, type) => allListeners(target, type).map((each) => each.callback);

const CustomEvent = eventClass("CustomEvent", { detail: null });

module.exports = {
  CustomEvent,
  Event,
  EventTarget,
  LISTENED,
  PARENT,
  defineHandler,
  eventClass,
  fire,
  listenersOf,
};
