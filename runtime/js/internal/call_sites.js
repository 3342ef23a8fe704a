// V8's `Error.prepareStackTrace`, which gets a stack's frames as objects.

const FRAME = /^(async )?(?:(.*?) \()?(?:(.*):(\d+):(\d+)|index (\d+))\)?$/;

/** @param {string} text what follows "at" */
function callSite(text) {
  const [, isAsync, name, file, line, column, index] = FRAME.exec(text) ?? [];
  const facts = {
    getColumnNumber: column ? Number(column) : null,
    getEvalOrigin: undefined,
    getFileName: file ?? null,
    getFunction: undefined,
    getFunctionName: name ?? null,
    getLineNumber: line ? Number(line) : null,
    getMethodName: null,
    getPromiseIndex: index ? Number(index) : null,
    getScriptNameOrSourceURL: file ?? null,
    getThis: undefined,
    getTypeName: null,
    isAsync: Boolean(isAsync),
    isConstructor: false,
    isEval: false,
    isNative: false,
    isPromiseAll: name === "Promise.all",
    isToplevel: true,
    toString: text,
  };
  const methods = Object.entries(facts).map(([method, fact]) => [method, () => fact]);
  return Object.create(Object.fromEntries(methods));
}

/** @param {Function} hook @param {object} error @param {string} frames as a stack shows them */
const prepare = (hook, error, frames) => hook.call(Error, error, frames.split("\n    at ").slice(1).map(callSite));

module.exports = { prepare };
