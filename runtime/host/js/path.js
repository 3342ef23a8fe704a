// POSIX paths.
const { cwd } = require("binding:process");
const { expectType, lacking } = require("internal/failures");

/** The names in a path, with "." and ".." worked out. @param {string} path */
function segmentsOf(path) {
  /** @type {string[]} */
  const segments = [];
  for (const name of path.split("/")) {
    if (name === "" || name === ".") continue;
    if (name !== "..") segments.push(name);
    else if (segments.length > 0 && segments.at(-1) !== "..") segments.pop();
    else if (path[0] !== "/") segments.push(name);
  }
  return segments;
}

/** @param {string} path */
function isAbsolute(path) {
  expectType("path", "string", path);
  return path[0] === "/";
}

/** @param {string} path */
function normalize(path) {
  const text = (isAbsolute(path) ? "/" : "") + segmentsOf(path).join("/") || ".";
  return path.endsWith("/") && text !== "/" ? `${text}/` : text;
}

/** @param {...string} paths */
function join(...paths) {
  for (const path of paths) expectType("path", "string", path);
  return normalize(paths.filter(Boolean).join("/"));
}

/** @param {...string} paths */
function resolve(...paths) {
  paths.forEach((path, index) => expectType(`paths[${index}]`, "string", path));
  const start = paths.findLastIndex(isAbsolute);
  return `/${segmentsOf((start < 0 ? [cwd(), ...paths] : paths.slice(start)).join("/")).join("/")}`;
}

/** @param {string} from @param {string} to */
function relative(from, to) {
  const [source, target] = [from, to].map((path) => segmentsOf(resolve(path)));
  let shared = 0;
  while (shared < source.length && source[shared] === target[shared]) shared++;
  return [...source.slice(shared).fill(".."), ...target.slice(shared)].join("/");
}

/** @param {string} path */
function parse(path) {
  const root = isAbsolute(path) ? "/" : "";
  let end = path.length;
  while (path[end - 1] === "/") end--;
  const start = path.lastIndexOf("/", end - 1) + 1;
  const base = path.slice(start, end);
  const dot = base === ".." ? -1 : base.lastIndexOf(".");
  const name = dot > 0 ? base.slice(0, dot) : base;
  const dir = path.slice(0, Math.max(start - 1, 0)) || root;
  return { root, dir, base, ext: base.slice(name.length), name };
}

/** @param {Partial<ReturnType<typeof parse>>} parts */
function format(parts) {
  expectType("pathObject", "object", parts);
  const { root = "", name = "", ext = "" } = parts;
  const base = parts.base || name + ext.replace(/^(?=[^.])/, ".");
  const dir = parts.dir || root;
  return dir === root ? dir + base : `${dir}/${base}`;
}

/** @param {string} path @param {string} [suffix] */
function basename(path, suffix) {
  if (suffix !== undefined) expectType("suffix", "string", suffix);
  const { base } = parse(path);
  const hasSuffix = suffix && base.endsWith(suffix) && (base !== suffix || path === suffix);
  return hasSuffix ? base.slice(0, -suffix.length) : base;
}

const path = {
  sep: "/",
  delimiter: ":",
  basename,
  dirname: (/** @type {string} */ name) => parse(name).dir || ".",
  extname: (/** @type {string} */ name) => parse(name).ext,
  format,
  isAbsolute,
  join,
  normalize,
  parse,
  relative,
  resolve,
  toNamespacedPath: (/** @type {string} */ name) => name,
};
const functions = Object.keys(path).slice(2).join(" ");
const win32 = lacking({ sep: "\\", delimiter: ";" }, "path.win32", functions);

module.exports = lacking(Object.assign(path, { posix: path, win32 }), "path", "matchesGlob");
