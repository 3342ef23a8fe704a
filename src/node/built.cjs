// The files that the build makes.
"use strict";
const { existsSync } = require("node:fs");
const { join } = require("node:path");

const BUILD = join(__dirname, "../../build");

/** Null where the native files do not fit: on another system, processor or libc.
 * @returns {import("./api.cjs").Binding | null} */
function loadAddon() {
  if (process.platform !== "linux") return null;
  try {
    return require(join(BUILD, "unwait.node"));
  } catch {
    return null;
  }
}

/** @param {string} name */
function builtFile(name) {
  const path = join(BUILD, name);
  if (existsSync(path)) return path;
  throw new Error(`unwait lacks ${path}. In a checkout, run \`make package\`.`);
}

module.exports = { BUILD, builtFile, loadAddon };
