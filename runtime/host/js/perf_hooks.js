// `performance`: the clock, and marks and measures on it.
const { now } = require("binding:core");

class PerformanceEntry {
  /** @param {string} name @param {string} type @param {number} start @param {number} end */
  constructor(name, type, start, end, detail = /** @type {unknown} */ (null)) {
    this.name = `${name}`;
    this.entryType = type;
    this.startTime = start;
    this.duration = end - start;
    this.detail = detail;
  }
}
class PerformanceMark extends PerformanceEntry {}
class PerformanceMeasure extends PerformanceEntry {}

/** @type {PerformanceEntry[]} */
let entries = [];

/** @param {string} [name] @param {string} [type] */
function entriesOf(name, type) {
  const isWanted = (/** @type {PerformanceEntry} */ entry) =>
    (name ?? entry.name) === entry.name && (type ?? entry.entryType) === entry.entryType;
  return entries.filter(isWanted).sort((a, b) => a.startTime - b.startTime);
}

/** @param {string} type */
const clearing = (type) => (/** @type {string | undefined} */ name) => {
  const cleared = new Set(entriesOf(name, type));
  entries = entries.filter((entry) => !cleared.has(entry));
};

/** @param {string | number} mark */
function timeOf(mark) {
  const time = typeof mark === "number" ? mark : entriesOf(mark, "mark").at(-1)?.startTime;
  if (time !== undefined) return time;
  const { DOMException } = require("internal/web/dom_exception");
  throw new DOMException(`The "${mark}" performance mark has not been set`, "SyntaxError");
}

/** @param {PerformanceEntry} entry */
function record(entry) {
  entries.push(entry);
  return entry;
}

const performance = {
  now,
  timeOrigin: Date.now() - now(),
  /** @param {string} name @param {{startTime?: number, detail?: any}} [options] */
  mark: (name, { startTime = now(), detail } = {}) =>
    record(new PerformanceMark(name, "mark", startTime, startTime, detail)),
  /** @param {string} name @param {any} [from] a mark, or options @param {string} [to] */
  measure(name, from, to) {
    const { start, end = to, duration, detail } = typeof from === "object" ? from : { start: from };
    const endsAfterDuration = end === undefined && duration !== undefined;
    const endTime = endsAfterDuration ? timeOf(start) + duration : timeOf(end ?? now());
    const startTime = timeOf(start ?? endTime - (duration ?? endTime));
    return record(new PerformanceMeasure(name, "measure", startTime, endTime, detail));
  },
  getEntries: () => entriesOf(),
  getEntriesByName: entriesOf,
  getEntriesByType: (/** @type {string} */ type) => entriesOf(undefined, type),
  clearMarks: clearing("mark"),
  clearMeasures: clearing("measure"),
};

module.exports = { performance, PerformanceEntry, PerformanceMark, PerformanceMeasure };
require("internal/failures").lacking(
  module.exports,
  "perf_hooks",
  `Performance PerformanceObserver
  PerformanceObserverEntryList PerformanceResourceTiming createHistogram monitorEventLoopDelay`,
);
