// The program inside an executable: its files, lowered, and how its specifiers were resolved.
const core = require("binding:core");
const engine = require("binding:loader");
const { entry, loadEntry, runEntry } = require("internal/loader");
const { isNodes, lackMessage, resolutions, resolve } = require("internal/resolve");
const sources = require("internal/sources");

// These match in comments and strings too, which at worst adds a file that is never used.
const LITERAL =
  /(\brequire(?:\.resolve)?\s*\(|\bimport\s*\(?|\bfrom)\s*(["'`])((?:(?!\$\{)[^"'`\n])+)\2(?!\s*\+)/g;
const COMPUTED =
  /(?<![.\w$])(?:require|import)\((?!\s*(["'`])(?:(?!\$\{)[^"'`\n])+\1\s*[,)]|\s*\))/g;
const IN_COMMENT = /(^\s*\*|\/[/*]).*$/;

/** They load for the sake of packages, but have nothing that a program could use. */
const PLACEHOLDERS = ["node:v8", "node:zlib"];

/** @typedef {{unit: Unit, index: number, specifier: string}} Reference */

/** The places that name each file. @type {Map<string, Reference[]>} */
const references = new Map();
/** The places that name a module of Node's that is not provided. @type {Reference[]} */
const lacks = [];

/** @param {Unit} unit */
const isOwn = ({ name }) => !name.includes("/node_modules/");

/** @param {Unit} unit @param {number} offset @param {string} message */
function tell({ name, source }, offset, message) {
  const lines = source.slice(0, offset).split("\n");
  core.write(2, `${name}:${lines.length}:${lines[lines.length - 1].length + 1}: ${message}\n`);
}

/** Dependencies often name optional files, so only the program's own get warnings.
 * @param {Unit} unit @param {number} offset @param {string} message */
function warn(unit, offset, message) {
  const before = unit.source.slice(unit.source.lastIndexOf("\n", offset) + 1, offset);
  if (isOwn(unit) && !IN_COMMENT.test(before)) tell(unit, offset, `warning: ${message}`);
}

/** @param {Unit} unit @param {RegExpExecArray} match of LITERAL */
function addDependency(unit, { 1: keyword, 3: specifier, index }) {
  let name;
  try {
    name = resolve(specifier, unit.name, keyword.startsWith("require") ? "require" : "import");
    if (name.startsWith("node:")) {
      if (isOwn(unit) && PLACEHOLDERS.includes(name)) lacks.push({ unit, index, specifier });
    } else {
      sources.load(name);
      if (!references.has(name)) references.set(name, []);
      references.get(name)?.push({ unit, index, specifier });
    }
  } catch (error) {
    if (!name && isNodes(specifier)) return void lacks.push({ unit, index, specifier });
    if (name && !name.includes("/node_modules/") && /\.([cm]?js|json)$/.test(name)) throw error;
    warn(unit, index, `'${specifier}' cannot be loaded, and is left out`);
  }
}

/** @param {Unit} unit */
function addDependencies(unit) {
  if (unit.format === "json") return;
  // The engine has checked the scripts already, but checks a module only when it runs.
  if (unit.format === "module" && isOwn(unit)) engine.lower({ ...unit, whole: true });
  for (const match of unit.source.matchAll(LITERAL)) addDependency(unit, match);
  for (const { index } of unit.source.matchAll(COMPUTED)) {
    warn(unit, index, "a file whose name is computed is left out, and read when the program runs");
  }
}

/** Whether the program cannot do without it. A package's functions and branches may never run.
 * @param {Reference} reference @param {Set<Unit>} seen @returns {boolean} */
function isNeeded(reference, seen) {
  const { unit } = reference;
  const certainty = certaintyOf(reference);
  if (seen.has(unit) || !(certainty === "always" || (certainty === "maybe" && isOwn(unit)))) return false;
  seen.add(unit);
  return unit.name === entry.name || (references.get(unit.name) ?? []).some((each) => isNeeded(each, seen));
}

/** @param {Reference} reference */
const certaintyOf = ({ unit, index }) => require("internal/references").certaintyAt(unit.source, index);

/** Returns whether the program can run without the modules that it lacks. */
function reportLacks() {
  let canRun = true;
  for (const lack of lacks) {
    if (["text", "guarded"].includes(certaintyOf(lack))) continue;
    const isError = isNeeded(lack, new Set());
    tell(lack.unit, lack.index, `${isError ? "error" : "warning"}: ${lackMessage(lack.specifier)}`);
    canRun &&= !isError;
  }
  return canRun;
}

/** Returns the archive, or undefined after printing an error. @param {string} path @param {string} [source] */
function pack(path, source) {
  loadEntry(path, source);
  try {
    for (const unit of sources.units.values()) addDependencies(unit);
  } catch (error) {
    return require("internal/report").printLoadFailure(error);
  }
  if (!reportLacks()) return undefined;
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
