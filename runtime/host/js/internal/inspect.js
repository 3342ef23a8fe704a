const core = require("binding:core");

/** @param {unknown} value */
function inspect(value) {
  core.restack(value);
  if (value instanceof Error) return String(value.stack);
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

module.exports = { inspect };
