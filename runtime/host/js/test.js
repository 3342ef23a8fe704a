// `node:test`, for a file that is run by itself.
const { lacking } = require("internal/failures");
const { hookFunctions, testArguments } = require("internal/test/context");
const { MockTracker } = require("internal/test/mock");
const { currentTest } = require("internal/test/runner");

/** `test` or `describe`, with its shorthands. @param {boolean} isSuite */
function declarer(isSuite) {
  const declaring =
    (/** @type {object} */ extra) =>
    (/** @type {unknown[]} */ ...args) => {
      const [name, options, body] = testArguments(args);
      return currentTest().add(name, { ...options, ...extra }, body, isSuite);
    };
  const [only, skip, todo] = [{}, { skip: true }, { todo: true }].map(declaring);
  return Object.assign(declaring({}), { only, skip, todo });
}

const test = declarer(false);
const describe = declarer(true);

module.exports = Object.assign(test, hookFunctions(currentTest), {
  describe,
  it: test,
  mock: new MockTracker(),
  suite: describe,
  test,
});
lacking(test, "test", "run");
