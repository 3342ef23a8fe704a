// Node's `stream`.
const { promisifyAs } = require("internal/classes");
const { expectType, lacking } = require("internal/failures");
const { Stream, addAbortSignal, callable } = require("internal/stream/base");
const { Duplex, PassThrough, Transform } = require("internal/stream/duplex");
const { finished } = require("internal/stream/finished");
const { Pipeline } = require("internal/stream/pipeline");
const { Readable } = require("internal/stream/readable");
const { Writable } = require("internal/stream/writable");
const promises = require("stream/promises");

/** @param {...any} stages and then a callback */
function pipeline(...stages) {
  const callback = stages.pop();
  expectType("streams[stream.length - 1]", "function", callback);
  new Pipeline(stages, {}, callback);
  return stages.flat().at(-1);
}
promisifyAs(pipeline, promises.pipeline);

const types = [Duplex, PassThrough, Readable, Stream, Transform, Writable];
const classes = Object.fromEntries(types.map((Type) => [Type.name, callable(Type)]));
lacking(
  Stream,
  "stream",
  `compose destroy duplexPair getDefaultHighWaterMark isDestroyed isDisturbed
  isErrored isReadable isWritable setDefaultHighWaterMark`,
);
lacking(Writable, "Writable", "fromWeb toWeb");

module.exports = Object.assign(classes.Stream, classes, {
  addAbortSignal,
  finished,
  pipeline,
  promises,
});
