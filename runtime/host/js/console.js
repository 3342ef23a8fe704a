const core = require("binding:core");

/** @param {number} fd */
function printer(fd) {
  return (/** @type {unknown[]} */ ...values) => {
    const texts = values.map((value) =>
      typeof value === "string" ? value : require("internal/inspect").inspect(value),
    );
    core.write(fd, `${texts.join(" ")}\n`);
  };
}

module.exports = { log: printer(1), info: printer(1), error: printer(2), warn: printer(2) };
