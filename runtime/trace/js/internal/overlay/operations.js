// When the system calls of `fs` take effect in a run of `explore`. An operation usually makes all
// of its calls at the moment when the program hears of it. But if another call is about to use the
// same file, and one of the two changes it, then the operation may get ahead of that call, a step at
// a time. So a reader can meet a file that is half written, or bring news that is out of date.
const { constants } = require("binding:fs");
const { isForWriting, pathOfDescriptor, perform } = require("internal/overlay/calls");
const { directoryOf, host, locate } = require("internal/overlay/tree");

/**
 * @typedef {[name: string, ...args: any[]]} Call
 *
 * @typedef {object} Operation
 * @property {string} subject
 * @property {(result: unknown) => void} listener which may start the next call
 * @property {() => void} finish
 * @property {boolean} isHeld whether the loop has it
 * @property {boolean} mayChange whether its latest call may change a file
 * @property {Call} [next]
 * @property {() => void} [tell] the program, once all the calls are made
 *
 * @typedef {{path: string, part: "name" | "data" | "list", changes: boolean}} Use
 */

/** By subject, so that the order of their starts does not show. @type {Operation[]} */
const underWay = [];

/** How many of them may change a file. */
let writers = 0;

/** For each path that a call takes: "r" if it looks at the name, "w" if it changes it, "c" if it
 * makes it where it is new; "R" and "W" for the file's data and status; and "l" if it lists a
 * directory. Then a verb for the call.
 * @type {Record<string, string[]>} */
const USES = {
  access: ["r", "looks at"],
  chmod: ["rW", "changes"],
  copyfile: ["rR", "cW", "copies"],
  fstat: ["R", "reads"],
  ftruncate: ["W", "cuts"],
  link: ["r", "w", "links"],
  lstat: ["rR", "looks at"],
  mkdir: ["c", "makes"],
  read: ["R", "reads"],
  readlink: ["r", "reads"],
  realpath: ["r", "looks at"],
  rename: ["w", "w", "renames"],
  rmdir: ["wl", "removes"],
  scandir: ["rl", "lists"],
  stat: ["rR", "looks at"],
  symlink: ["", "w", "makes"],
  unlink: ["w", "removes"],
  utime: ["rW", "changes"],
  write: ["W", "writes"],
};

/** @param {Call} call @param {boolean} withSequel what its operation is likely to do next */
function describe([name, , flags], withSequel) {
  if (name !== "open") return USES[name] ?? ["uses"];
  const naming = flags & constants.O_CREAT ? "c" : "r";
  if (flags & constants.O_TRUNC) return [`${naming}W`, "empties"];
  if (!withSequel) return [naming, "opens"];
  return isForWriting(flags) ? [`${naming}W`, "writes"] : [`${naming}R`, "reads"];
}

/** @param {Call} call */
const mayChange = (call) => /[cwW]/.test(describe(call, true).slice(0, -1).join(""));

/** @param {string | number} file @param {boolean} follows */
function entryOf(file, follows) {
  if (typeof file === "number") return { path: pathOfDescriptor(file), node: true };
  try {
    return locate(file, follows);
  } catch {
    // A directory on the way is missing, and another operation may be about to make it.
    return { path: require("path").resolve(file), node: undefined };
  }
}

/** @param {Call} call @param {boolean} withSequel */
function usesOf(call, withSequel) {
  return describe(call, withSequel)
    .slice(0, -1)
    .flatMap((letters, index) => {
      const { path, node } = entryOf(call[index + 1], !letters.includes("w"));
      return [...(path ? letters : "")].map((letter) => {
        const part = letter === "l" ? "list" : letter < "a" ? "data" : "name";
        const changes = letter === "c" ? !node : /w/i.test(letter);
        return /** @type {Use} */ ({ path, part, changes });
      });
    });
}

/** @param {Use} use @param {Use} other */
function disturbs(use, other) {
  if (!use.changes) return false;
  if (use.part === "data") return other.part === "data" && other.path === use.path;
  if (other.part === "list") return other.path === directoryOf(use.path);
  return other.part === "name" && `${other.path}/`.startsWith(`${use.path}/`);
}

/** @param {Use[]} uses @param {Use[]} others */
const clash = (uses, others) =>
  uses.some((use) => others.some((other) => disturbs(use, other) || disturbs(other, use)));

/** @param {Operation} operation */
function step(operation) {
  const call = /** @type {Call} */ (operation.next);
  operation.next = undefined;
  operation.listener(makeCall(call));
}

/** Lets `rival` go on, as far as the loop chooses. @param {Operation} rival @param {Call} call */
function race(rival, call) {
  while (rival.next && clash(usesOf(rival.next, true), usesOf(call, false))) {
    const [deed, ownDeed] = [describe(rival.next, true), describe(call, false)];
    if (!host.getsAhead(rival.finish, deed[deed.length - 1], ownDeed[ownDeed.length - 1])) return;
    for (let hasMet = false; rival.next && !hasMet;) {
      hasMet = clash(usesOf(rival.next, false), usesOf(call, false));
      step(rival);
    }
  }
}

/** @param {Operation} operation @param {boolean} value */
function setMayChange(operation, value) {
  writers += Number(value) - Number(operation.mayChange);
  operation.mayChange = value;
}

/** Makes a call now, after any that get ahead of it. @param {Call} call */
function makeCall(call) {
  if (call[0] !== "close" && underWay.length && (mayChange(call) || writers)) {
    for (const rival of [...underWay]) race(rival, call);
  }
  return perform(...call);
}

/** @param {Operation} operation */
function finish(operation) {
  while (operation.next) step(operation);
  underWay.splice(underWay.indexOf(operation), 1);
  operation.isHeld = false;
  setMayChange(operation, false);
  operation.tell?.();
}

/** One listener serves all the calls of an operation. @param {any} listener @param {Call} call */
function startCall(listener, call) {
  const [, file] = call;
  /** @type {Operation} */
  const operation = (listener.operation ??= {
    subject: typeof file === "string" ? file : (pathOfDescriptor(file) ?? "a file"),
    listener,
    finish: () => finish(operation),
    isHeld: false,
    mayChange: false,
    next: undefined,
    tell: undefined,
  });
  operation.next = call;
  setMayChange(operation, mayChange(call));
  if (operation.isHeld) return;
  operation.isHeld = true;
  const place = underWay.findLastIndex(({ subject }) => subject <= operation.subject) + 1;
  underWay.splice(place, 0, operation);
  host.hold(operation.finish, operation.subject);
}

/** An operation that got ahead must wait to tell the program. @param {any} listener @param {() => void} tell */
function conclude(listener, tell) {
  if (listener.operation?.isHeld) listener.operation.tell = tell;
  else tell();
}

module.exports = { conclude, makeCall, startCall };
