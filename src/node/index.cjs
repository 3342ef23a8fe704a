// The package's entry point, for `require` and `import` alike. index.d.cts describes it.
"use strict";
const { createApi } = require("./api.cjs");
const { resolveTarget } = require("./targets.cjs");

const { transform, transformAsync } = createApi(require(`${__dirname}/../../build/unwait.node`), resolveTarget);

module.exports = { transform, transformAsync };
