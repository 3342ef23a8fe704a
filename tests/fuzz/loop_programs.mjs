// Random mixes of timers, immediates, ticks, promises and I/O, whose callbacks print their numbers.
import { hash } from "node:crypto";

const DELAYS = [0, 0, 1, 1, 2, 3, 5];

class Generator {
  draws = 0;
  labels = 0;
  tasks = 0; // callbacks that the loop itself runs: each multiplies the number of orders
  /** @type {string[]} */
  timers = [];

  /** @param {number} seed @param {number} size the most such callbacks */
  constructor(seed, size) {
    this.seed = seed;
    this.size = size;
  }

  /** @param {number} bound */
  below(bound) {
    return hash("sha1", `${this.seed} ${this.draws++}`, "buffer").readUInt32BE() % bound;
  }

  /** @template T @param {T[]} values */
  pick(values) {
    return values[this.below(values.length)];
  }

  /** @param {number} depth @returns {string} */
  statements(depth) {
    const count = depth === 0 ? 3 + this.below(3) : this.below(Math.max(4 - depth, 1));
    return Array.from({ length: count }, () => this.statement(depth)).join(depth ? " " : "\n");
  }

  /** @param {number} depth */
  body(depth) {
    return `console.log(${++this.labels}); ${this.statements(depth + 1)}`;
  }

  /** @param {number} depth */
  callback(depth) {
    return `() => { ${this.body(depth)} }`;
  }

  /** @param {(name: string) => string} start */
  timer(start) {
    const name = `t${this.timers.length}`;
    this.timers.push(name);
    return `${name} = ${start(name)};`;
  }

  /** @param {number} depth @returns {string} */
  statement(depth) {
    const isTask = this.tasks < this.size && this.below(5) < 3;
    this.tasks += Number(isTask);
    return this.pick(isTask ? this.taskStatements(depth) : this.otherStatements(depth))();
  }

  /** @param {number} depth */
  taskStatements(depth) {
    const delay = this.pick(DELAYS);
    const timeout = () => this.timer(() => `setTimeout(${this.callback(depth)}, ${delay})`);
    const immediate = () => `setImmediate(${this.callback(depth)});`;
    /** @param {string} start */
    const awaiting = (start) => () =>
      `(async () => { await new Promise((wake) => ${start}); ${this.body(depth)} })();`;
    /** @param {string} name */
    const twice = (name) =>
      `setInterval(() => { console.log(${++this.labels}); if (${name}.done) clearInterval(${name}); ${name}.done = true; }, ${delay})`;
    return [
      ...[timeout, timeout, timeout, timeout, immediate, immediate, immediate],
      awaiting(`setTimeout(wake, ${delay})`),
      awaiting(`setTimeout(wake, ${delay})`),
      awaiting("setImmediate(wake)"),
      () => this.timer(twice),
      () => `setTimeout(${this.callback(depth)}, ${delay}).unref();`,
      () => `setImmediate(${this.callback(depth)}).unref();`,
      () => `require("fs").stat(".", ${this.callback(depth)});`,
      () => `require("fs").readFile(__filename, ${this.callback(depth)});`,
    ];
  }

  /** @param {number} depth */
  otherStatements(depth) {
    const timer = this.timers.length ? this.pick(this.timers) : "undefined";
    return [
      () => `process.nextTick(${this.callback(depth)});`,
      () => `process.nextTick(${this.callback(depth)});`,
      () => `queueMicrotask(${this.callback(depth)});`,
      () => `Promise.resolve().then(${this.callback(depth)});`,
      () => `(async () => { await null; ${this.body(depth)} })();`,
      () => `(async () => Promise.resolve())().then(${this.callback(depth)});`,
      () => `clearTimeout(${timer});`,
      () => (depth ? "" : `${timer}?.refresh();`),
      () => `for (const until = Date.now() + ${2 + this.below(3)}; Date.now() < until; );`,
    ];
  }
}

/** @param {number} seed @param {number} size how many timers, immediates and I/O calls at most */
export function loopProgram(seed, size) {
  const generator = new Generator(seed, size);
  const statements = generator.statements(0);
  return `let ${["_", ...generator.timers].join(", ")};\n${statements}\n`;
}
