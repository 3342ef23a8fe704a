// Node's `stream`, which is the package readable-stream.
const { lacking } = require("internal/failures");
const stream = require("internal/readable-stream");

const { Duplex, Readable, Writable } = stream;

// The package has these names, but no web streams behind them.
lacking(Readable, "Readable", "toWeb");
lacking(Writable, "Writable", "fromWeb toWeb");
lacking(Duplex, "Duplex", "fromWeb toWeb");
/** @param {unknown} source @param {object} [options] */
Readable.fromWeb = (source, options) => Readable.from(source, { objectMode: false, ...options });

lacking(stream, "stream", "duplexPair");

module.exports = stream;
