// The program inside an executable: its files, lowered, and how its specifiers were resolved.
const core = require("binding:core");
const engine = require("binding:loader");
const { entry, loadEntry, runEntry } = require("internal/loader");
const { resolutions, resolve } = require("internal/resolve");
const sources = require("internal/sources");

// These match in comments and strings too, which at worst adds a file that is never used.
const LITERAL =
  /(\brequire(?:\.resolve)?\s*\(|\bimport\s*\(?|\bfrom)\s*(["'`])((?:(?!\$\{)[^"'`\n])+)\2(?!\s*\+)/g;
const COMPUTED =
  /(?<![.\w$])(?:require|import)\((?!\s*(["'`])(?:(?!\$\{)[^"'`\n])+\1\s*[,)]|\s*\))/g;
const IN_COMMENT = /(^\s*\*|\/[/*]).*$/;

/** Dependencies often name optional files, so only the program's own get warnings. @param {Unit} unit @param {number} offset @param {string} message */
function warn({ name, source }, offset, message) {
  if (name.includes("/node_modules/")) return;
  const lines = source.slice(0, offset).split("\n");
  const before = lines[lines.length - 1];
  if (IN_COMMENT.test(before)) return;
  core.write(2, `${name}:${lines.length}:${before.length + 1}: warning: ${message}\n`);
}

/** @param {Unit} unit @param {RegExpExecArray} match of LITERAL */
function addDependency(unit, { 1: keyword, 3: specifier, index }) {
  let name;
  try {
    name = resolve(specifier, unit.name, keyword.startsWith("require") ? "require" : "import");
    if (!name.startsWith("node:")) sources.load(name);
  } catch (error) {
    if (name && !name.includes("/node_modules/") && /\.([cm]?js|json)$/.test(name)) throw error;
    warn(unit, index, `'${specifier}' cannot be loaded, and is left out`);
  }
}

/** @param {Unit} unit */
function addDependencies(unit) {
  if (unit.format === "json") return;
  // The engine has checked the scripts already, but checks a module only when it runs.
  if (unit.format === "module" && !unit.name.includes("/node_modules/"))
    engine.lower({ ...unit, whole: true });
  for (const match of unit.source.matchAll(LITERAL)) addDependency(unit, match);
  for (const { index } of unit.source.matchAll(COMPUTED)) {
    warn(unit, index, "a file whose name is computed is left out, and read when the program runs");
  }
}

/** Returns the archive, or undefined after printing an error. @param {string} path @param {string} [source] */
function pack(path, source) {
  loadEntry(path, source);
  try {
    for (const unit of sources.units.values()) addDependencies(unit);
  } catch (error) {
    return require("internal/report").printLoadFailure(error);
  }
  const units = [...sources.units.values()].map((unit) =>
    unit.code === unit.source ? { ...unit, code: undefined } : unit,
  );
  return JSON.stringify({ name: entry.name, units, resolutions: [...resolutions] });
}

/** @param {string} _executable @param {string} text what pack() made */
function start(_executable, text) {
  const archive = JSON.parse(text);
  for (const unit of archive.units) sources.restore({ code: unit.source, ...unit, embedded: true });
  for (const [request, name] of archive.resolutions) resolutions.set(request, name);
  entry.name = entry.path = archive.name;
  entry.embedded = true;
  return runEntry(sources.load(archive.name));
}

module.exports = { pack, start };
