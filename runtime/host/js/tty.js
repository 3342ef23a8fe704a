// Node's `tty`, as far as it tells a terminal from a file or a pipe.
const core = require("binding:core");
const { lacking } = require("internal/failures");

/** @param {number} fd */
const isatty = (fd) => Number.isInteger(fd) && fd >= 0 && fd < 2 ** 31 && core.isTerminal(fd);

module.exports = { isatty };
lacking(module.exports, "tty", "ReadStream WriteStream");
