// The state of the loop at any step of a trace. Nothing is replayed: each thing that waits is kept
// with the steps at which it comes and goes.

// In the order of UnwaitStepKind and UnwaitQueue.
const KINDS = "phase queue cancel run return call await settle output error io".split(" ");
const QUEUES = ["", "tick", "microtask", "timer", "immediate", "task", "frame"];

/** @typedef {[name: string, file: number, line: number]} Frame */
/** @typedef {{texts: string[], stacks: Frame[][], steps: number[][]}} Recording */
/** @typedef {ReturnType<typeof unpack>} Step */

/** @param {Recording} recording @param {number[]} fields @param {number} index */
function unpack({ texts, stacks }, fields, index) {
  const [kind, queue, action, text, file, line, stack, cause, within, turn, time, due, resumes] =
    fields;
  return {
    number: index + 1,
    kind: KINDS[kind],
    queue: QUEUES[queue],
    action: texts[action],
    text: texts[text],
    stack: stacks[stack],
    ...{ file, line, cause, within, turn, time, due, resumes },
    phase: "",
    leavesAt: Infinity,
  };
}

export class TraceModel {
  /** What waits, by queue or else by kind. @type {Map<string, Step[]>} */
  #waiting = new Map();

  /** @param {Recording} recording */
  constructor(recording) {
    this.steps = recording.steps.map((fields, index) => unpack(recording, fields, index));
    let phase = "";
    for (const step of this.steps) {
      step.phase = phase = step.kind === "phase" ? step.text : phase;
      if (step.kind === "run" || step.kind === "cancel") this.#leave(step);
      const group = step.kind === "queue" ? step.queue : step.kind;
      if (!this.#waiting.has(group)) this.#waiting.set(group, []);
      this.#waiting.get(group)?.push(step);
    }
  }

  /** @param {Step} step */
  #leave(step) {
    this.at(step.cause).leavesAt = step.number;
    if (step.resumes) this.at(step.resumes).leavesAt = step.number;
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
