// The state of the loop at any step of a trace. Nothing is replayed: each thing that waits is kept
// with the steps at which it comes and goes.

// In the order of UnwaitStepKind and UnwaitQueue.
const KINDS =
  "phase queue cancel run return call await settle output error io throw yield resume".split(" ");
const QUEUES = ["", "tick", "microtask", "timer", "immediate", "task", "frame"];

/** @typedef {[name: string, file: number, line: number]} Frame */
/** @typedef {{texts: string[], stacks: Frame[][], steps: number[][]}} Recording */
/** @typedef {ReturnType<typeof unpack>} Step */

/** @typedef {{step: Step, text: string}[]} OutputLine the writes that make it up */

/** @param {Recording} recording @param {number[]} fields @param {number} index */
function unpack({ texts, stacks }, fields, index) {
  const [kind, queue, action, text, file, line, stack, cause, within, turn, time, due] = fields;
  const [resumes, isInternal] = fields.slice(-2);
  return {
    number: index + 1,
    kind: KINDS[kind],
    queue: QUEUES[queue],
    action: texts[action],
    text: texts[text],
    stack: stacks[stack],
    ...{ file, line, cause, within, turn, time, due, resumes },
    isInternal: Boolean(isInternal),
    phase: "",
    leavesAt: Infinity,
    runsAt: Infinity,
  };
}

/** How many of the first items pass `test`, given that none does after one that fails.
 * @template T @param {T[]} items @param {(item: T) => boolean} test */
export function countWhile(items, test) {
  let low = 0;
  for (let high = items.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (test(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class TraceModel {
  /** @type {OutputLine[]} */
  output = [];
  #isLineOpen = false;

  /** What waits, by queue or else by kind. @type {Map<string, Step[]>} */
  #waiting = new Map();

  /** @param {Recording} recording */
  constructor(recording) {
    this.steps = recording.steps.map((fields, index) => unpack(recording, fields, index));
    let phase = "";
    for (const step of this.steps) {
      step.phase = phase = step.kind === "phase" ? step.text : phase;
      this.#endWaits(step);
      if (step.kind === "output") this.#print(step);
      const group = step.kind === "queue" ? step.queue : step.kind === "yield" ? "await" : step.kind;
      if (!this.#waiting.has(group)) this.#waiting.set(group, []);
      this.#waiting.get(group)?.push(step);
    }
  }

  /** @param {Step} step */
  #endWaits({ kind, queue, number, cause, resumes }) {
    if (resumes) this.at(resumes).leavesAt = number;
    if (kind === "run") this.at(cause).runsAt = number;
    // I/O is in progress until the last task that it queues.
    const endsIO = kind === "queue" && queue === "task" && this.at(cause)?.kind === "io";
    if (kind === "run" || kind === "cancel" || endsIO) this.at(cause).leavesAt = number;
  }

  /** @param {Step} step */
  #print(step) {
    for (const [line] of step.text.matchAll(/[^\n]*\n|[^\n]+/g)) {
      if (!this.#isLineOpen) this.output.push([]);
      this.#isLineOpen = !line.endsWith("\n");
      this.output[this.output.length - 1].push({ step, text: line.replace(/\r?\n$/, "") });
    }
  }

  /** @param {number} number */
  at(number) {
    return this.steps[number - 1];
  }

  /** The steps of a group that have come and not gone, oldest first. @param {string} group @param {Step} now */
  waiting(group, { number }) {
    const steps = this.#waiting.get(group) ?? [];
    return steps.filter((step) => step.number <= number && step.leavesAt > number);
  }

  /** The tasks in the order in which they will run, and the timers that are not yet among them.
   * @param {Step} now */
  tasksAndTimers(now) {
    const timers = this.waiting("timer", now).sort((a, b) => a.due - b.due);
    const due = timers.splice(0, countWhile(timers, (timer) => timer.due <= now.time));
    const tasks = due.concat(this.waiting("task", now), this.waiting("immediate", now));
    return { tasks: tasks.sort((a, b) => a.runsAt - b.runsAt || a.number - b.number), timers };
  }

  /** The callbacks that are running, innermost first. @param {Step} now */
  running(now) {
    const runs = now.kind === "run" ? [now] : [];
    for (let step = now; step.within; runs.push(step)) step = this.at(step.within);
    return runs;
  }

  /** The nearest step in a direction that passes `test`.
   * @param {Step} now @param {1 | -1} direction @param {(step: Step) => boolean} test */
  seek(now, direction, test) {
    let step = this.at(now.number + direction);
    while (step && !test(step)) step = this.at(step.number + direction);
    return step;
  }
}
