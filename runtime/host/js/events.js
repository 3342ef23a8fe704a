module.exports = class EventEmitter {
  /** @type {Map<string, Function[]>} */
  #listeners = new Map();

  /** @param {string} name @param {Function} listener */
  on(name, listener) {
    this.#listeners.set(name, [...(this.#listeners.get(name) ?? []), listener]);
    return this;
  }

  /** @param {string} name @param {unknown[]} args */
  emit(name, ...args) {
    const listeners = this.#listeners.get(name) ?? [];
    for (const listener of listeners) listener.apply(this, args);
    return listeners.length > 0;
  }
};
