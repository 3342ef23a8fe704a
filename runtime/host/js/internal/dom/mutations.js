// MutationObserver. The first change queues one microtask, which serves all observers.
const core = require("binding:core");
const { privateField } = require("internal/classes");

/** For a node, a Map from each of its observers to that one's options. */
const optionsByNode = privateField();
/** The records that each observer has not been given yet. @type {Map<MutationObserver, object[]>} */
const undelivered = new Map();
let isDeliveryQueued = false;
let observerCount = 0;

/** @type {() => void} */
let deliver;

class MutationObserver {
  #callback;
  #rank = observerCount++;
  /** @type {Set<object>} */
  #nodes = new Set();

  /** @param {(records: object[], observer: MutationObserver) => void} callback */
  constructor(callback) {
    if (typeof callback !== "function") throw new TypeError("MutationObserver needs a function");
    this.#callback = callback;
  }

  /** @param {any} node @param {any} [given] */
  observe(node, given = {}) {
    if (!node?.nodeType) throw new TypeError("MutationObserver can only observe a Node");
    const options = {
      attributes: "attributeOldValue" in given || "attributeFilter" in given,
      characterData: "characterDataOldValue" in given,
      ...given,
    };
    if (!options.attributes && !options.characterData && !options.childList) {
      throw new TypeError("One of 'attributes', 'characterData' and 'childList' must be true");
    }
    optionsByNode.set(node, (optionsByNode.get(node) ?? new Map()).set(this, options));
    this.#nodes.add(node);
  }

  disconnect() {
    for (const node of this.#nodes) optionsByNode.get(node)?.delete(this);
    this.#nodes.clear();
    undelivered.delete(this);
  }

  takeRecords() {
    const records = undelivered.get(this) ?? [];
    undelivered.delete(this);
    return records;
  }

  static {
    deliver = () => {
      isDeliveryQueued = false;
      for (const observer of [...undelivered.keys()].sort((a, b) => a.#rank - b.#rank)) {
        const records = observer.takeRecords();
        try {
          if (records.length > 0) observer.#callback(records, observer);
        } catch (error) {
          core.reportUncaught(error);
        }
      }
    };
  }
}

/** @param {"attributes" | "characterData" | "childList"} type @param {any} target @param {any} change */
function recordMutation(type, target, change) {
  /** Whether each interested observer wants the old value. @type {Map<MutationObserver, boolean>} */
  const interested = new Map();
  for (let node = target; node; node = node.parentNode) {
    for (const [observer, options] of optionsByNode.get(node) ?? []) {
      const isFiltered =
        type === "attributes" && options.attributeFilter?.includes(change.attributeName) === false;
      if (!options[type] || isFiltered || (node !== target && !options.subtree)) continue;
      const wantsOld = options[type === "attributes" ? "attributeOldValue" : `${type}OldValue`];
      interested.set(observer, Boolean(wantsOld || interested.get(observer)));
    }
  }
  for (const [observer, wantsOld] of interested) {
    const blank = {
      addedNodes: [],
      removedNodes: [],
      previousSibling: null,
      nextSibling: null,
      attributeName: null,
    };
    const records = undelivered.get(observer) ?? [];
    records.push({
      type,
      target,
      ...blank,
      ...change,
      oldValue: wantsOld ? change.oldValue : null,
    });
    undelivered.set(observer, records);
    if (!isDeliveryQueued) queueMicrotask(deliver);
    isDeliveryQueued = true;
  }
}

module.exports = { MutationObserver, recordMutation };
