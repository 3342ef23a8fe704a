// `pipeline` and `finished` as promises.
const withCallback = require("internal/stream/finished");
const { Pipeline } = require("internal/stream/pipeline");

/** @param {...any} stages and then, optionally, options */
function pipeline(...stages) {
  const last = Object(stages.at(-1));
  const isStage =
    typeof last === "function" ||
    "on" in last ||
    Symbol.iterator in last ||
    Symbol.asyncIterator in last;
  const options = isStage ? {} : (stages.pop() ?? {});
  return new Promise((resolve, reject) => {
    new Pipeline(stages, options, (error, result) => (error ? reject(error) : resolve(result)));
  });
}

/** @param {unknown} stream @returns {Promise<void>} */
function finished(stream, options = {}) {
  return new Promise((resolve, reject) => {
    withCallback.finished(stream, options, (error) => (error ? reject(error) : resolve()));
  });
}

module.exports = { finished, pipeline };
