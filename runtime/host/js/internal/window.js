const { printUncaught } = require("internal/report");

module.exports = {
  uncaught: printUncaught,
  unhandledRejection: (/** @type {unknown} */ _promise, /** @type {unknown} */ reason) =>
    printUncaught(reason),
  rejectionHandled() {},
};
