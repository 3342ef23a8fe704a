// Turns browserslist queries in a target into the engines that the library knows.
"use strict";
const { fail } = require("./options.cjs");

const OWN_NAME = /^(?!defaults$|dead$|browserslist$)[a-z_]+[\d.]*$/i;

/** Ours by browserslist's name. There is no data on its other browsers, such as Opera Mini. */
const ENGINES = new Map([
  ...["android", "chrome", "edge", "firefox", "ie", "node", "opera", "safari", "samsung"].map(
    (name) => /** @type {[string, string]} */ ([name, name]),
  ),
  ["and_chr", "chrome"],
  ["and_ff", "firefox"],
  ["ie_mob", "ie"],
  ["ios_saf", "ios"],
  ["op_mob", "opera_mobile"],
]);

/** The oldest version of each engine. @param {string[]} browsers such as "ios_saf 12.2-12.5" */
function oldestOf(browsers) {
  /** @type {Map<string, string>} */
  const oldest = new Map();
  for (const browser of browsers) {
    const [name, version] = browser.split(/[ -]/);
    const engine = ENGINES.get(name === "android" && parseFloat(version) > 4.4 ? "chrome" : name);
    if (!engine || !/^\d/.test(version)) continue;
    const known = oldest.get(engine);
    if (!known || version.localeCompare(known, "en", { numeric: true }) < 0)
      oldest.set(engine, version);
  }
  return oldest.size ? [...oldest].map((pair) => pair.join("")) : ["es5"];
}

/** The queries in the project's own configuration, if it has one. @param {string} path */
const projectQueries = (path) => require("browserslist").loadConfig({ path });

/** @param {string[]} items @param {string} path where to look for the project's configuration */
function resolveTarget(items, path = process.cwd()) {
  const names = items.filter((item) => !item || OWN_NAME.test(item));
  if (names.length === items.length) return names;
  const queries = items
    .filter((item) => !names.includes(item))
    .flatMap((query) =>
      query === "browserslist"
        ? (projectQueries(path) ?? fail(`there is no browserslist configuration for ${path}`))
        : query,
    );
  try {
    return [...names, ...oldestOf(require("browserslist")(queries, { path }))];
  } catch (error) {
    return fail(`unknown target: ${/** @type {Error} */ (error).message}`);
  }
}

module.exports = { projectQueries, resolveTarget };
