// The files as a run of `explore` sees them: those on the disk, under the changes that the run has
// made, which stay in memory.
const { constants } = require("binding:fs");
const system = require("binding:process");

/**
 * A file, a directory or a link.
 * @typedef {object} Node
 * @property {number[]} stats as the binding gives them
 * @property {string} [origin] the path on the disk of what it has not changed yet
 * @property {Uint8Array} [bytes] of a changed file, with zeroes beyond its size
 * @property {string} [target] of a new link
 * @property {boolean} [hasOwnMode]
 *
 * @typedef {{path: string, parent: Node, node: Node | undefined}} Entry `path` has no link in it
 */

// prettier-ignore
const ERRORS = {
  EPERM: -1, ENOENT: -2, EBADF: -9, EACCES: -13, EEXIST: -17, ENOTDIR: -20, EISDIR: -21,
  EINVAL: -22, EFBIG: -27, ENOTEMPTY: -39, ELOOP: -40,
};
// prettier-ignore
const FIELD = {
  dev: 0, mode: 1, nlink: 2, ino: 7, size: 8, blocks: 9, atime: 10, mtime: 11, ctime: 12,
};
const MAX_LINKS = 40;
const BLOCK_SIZE = 4096;

/** Its contents do not show the order that they came in, so runs that differ in that can be merged.
 * @template T */
class SortedMap {
  /** @type {[string, T][]} */
  pairs = [];

  /** The index of the first pair that is not before `key`. @param {string} key */
  placeOf(key) {
    let [low, high] = [0, this.pairs.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.pairs[middle][0] < key) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** @param {string} key */
  get(key) {
    const pair = this.pairs[this.placeOf(key)];
    return pair?.[0] === key ? pair[1] : undefined;
  }

  /** @param {string} key @param {T} value */
  set(key, value) {
    const place = this.placeOf(key);
    this.pairs.splice(place, Number(this.pairs[place]?.[0] === key), [key, value]);
  }

  /** The range of the paths below a directory; "0" follows "/". @param {string} path */
  rangeBelow(path) {
    const prefix = path === "/" ? "" : path;
    return [this.placeOf(`${prefix}/`), this.placeOf(`${prefix}0`)];
  }
}

/** By path; null where a name was removed. @type {SortedMap<Node | null>} */
const names = new SortedMap();

/** The nodes from the disk that were changed, by identity. @type {SortedMap<Node>} */
const changed = new SortedMap();

/** The explorer, and `disk`, which makes a system call. */
const host = /** @type {Explorer & {disk: (name: string, ...args: unknown[]) => any}} */ ({});

/** Throws the error number that a system call gave. @param {any} result */
function checked(result) {
  if (typeof result === "number" && result < 0) throw result;
  return result;
}

/** @param {Node} node */
const typeOf = (node) => node.stats[FIELD.mode] & constants.S_IFMT;

/** @param {Node | undefined} node */
const isDirectory = (node) => node !== undefined && typeOf(node) === constants.S_IFDIR;

/** @param {Node} node */
const identityOf = ({ stats }) => `${stats[FIELD.dev]} ${stats[FIELD.ino]}`;

/** A node may have been changed through another name or descriptor. @param {Node} node */
const latest = (node) => (node.origin && changed.get(identityOf(node))) || node;

/** Call before a change to `node`, and change the result. @param {Node} node */
function adopt(node) {
  const own = latest(node);
  if (own.origin) changed.set(identityOf(own), own);
  own.stats[FIELD.ctime] = host.date();
  return own;
}

/** @param {string} directory @param {string} name */
const join = (directory, name) => (directory === "/" ? `/${name}` : `${directory}/${name}`);

/** @param {string} path */
const directoryOf = (path) => path.slice(0, path.lastIndexOf("/") || 1);

/** The kernel's links to open files, such as `pipe:[7]`, are not paths. */
const OPEN_FILE = /^\/proc\/\d+\/fd\/(\d+)$/;

/** @param {string} origin @returns {Node | undefined} */
function fromDisk(origin) {
  const stats = host.disk(OPEN_FILE.test(origin) ? "stat" : "lstat", origin);
  return stats === ERRORS.ENOENT ? undefined : latest({ stats: checked(stats), origin });
}

/** @param {Node} parent @param {string} path @param {string} name */
function childOf(parent, path, name) {
  const node = names.get(path);
  if (node !== undefined) return node ?? undefined;
  return parent.origin ? fromDisk(join(parent.origin, name)) : undefined;
}

/** @param {Node} link @returns {string} */
const targetOf = (link) => link.target ?? checked(host.disk("readlink", link.origin));

/**
 * Resolves a path as the kernel does. Only its last name may be missing.
 * @param {string} path @param {boolean} follows a link in the last name @returns {Entry}
 */
function locate(path, follows) {
  if (!path) throw ERRORS.ENOENT;
  const root = /** @type {Node} */ (fromDisk("/"));
  /** @type {Entry[]} */
  const trail = [{ path: "/", parent: root, node: root }];
  const rest = (path[0] === "/" ? path : `${system.cwd()}/${path}`).split("/").reverse();
  let links = 0;
  for (let name; (name = rest.pop()) !== undefined;) {
    const { path: directory, node: parent } = trail[trail.length - 1];
    if (!parent && name) throw ERRORS.ENOENT;
    if (!parent) continue;
    if (!isDirectory(parent)) throw ERRORS.ENOTDIR;
    if (name === ".." && trail.length > 1) trail.pop();
    if (name === "" || name === "." || name === "..") continue;
    if (parent.hasOwnMode) demand(parent, constants.X_OK);
    const node = childOf(parent, join(directory, name), name);
    if (node && typeOf(node) === constants.S_IFLNK && (follows || rest.length)) {
      if (++links > MAX_LINKS) throw ERRORS.ELOOP;
      const target = targetOf(node);
      if (target[0] === "/") trail.length = 1;
      rest.push(...target.split("/").reverse());
    } else {
      trail.push({ path: join(directory, name), parent, node });
    }
  }
  return trail[trail.length - 1];
}

/** @param {string} path @param {boolean} follows */
function existing(path, follows) {
  const entry = locate(path, follows);
  if (!entry.node) throw ERRORS.ENOENT;
  return /** @type {Entry & {node: Node}} */ (entry);
}

/** Throws unless the program has this access. @param {Node} node @param {number} access */
function demand(node, access) {
  const mode = node.stats[FIELD.mode];
  if (node.origin && !node.hasOwnMode) {
    checked(host.disk("access", node.origin, access));
    return;
  }
  const canEnter = mode & 0o111 || isDirectory(node);
  const granted = host.uid === 0 ? 0o6 | Number(Boolean(canEnter)) : mode >> 6;
  if ((granted & access) !== access) throw ERRORS.EACCES;
}

/** A number that depends on nothing but the text. @param {string} text */
function hashOf(text) {
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = (hash * 131 + text.charCodeAt(i)) % 2 ** 44;
  return hash;
}

/** How many files each path has been given. @type {SortedMap<number>} */
const births = new SortedMap();

/** A counter would show the order in which files were made. @param {string} path */
function newInode(path) {
  const count = births.get(path) ?? 0;
  births.set(path, count + 1);
  return hashOf(`${count} ${path}`);
}

/** Gives a name a node, or none. @param {Entry} entry @param {Node | null} node */
function bind({ path, parent }, node) {
  demand(parent, constants.W_OK);
  names.set(path, node);
}

/** @param {Entry} entry @param {number} mode with the type @param {Partial<Node>} contents */
function create(entry, mode, contents) {
  if (entry.node) throw ERRORS.EEXIST;
  const { uid, gid } = host;
  const date = host.date();
  const size = contents.target?.length ?? (contents.bytes ? 0 : BLOCK_SIZE);
  const inode = newInode(entry.path);
  const stats = [entry.parent.stats[FIELD.dev], mode, 1, uid, gid, 0, BLOCK_SIZE, inode, size, 0];
  const node = { stats: [...stats, date, date, date, date], hasOwnMode: true, ...contents };
  bind(entry, node);
  return node;
}

/** The names in a directory with their types, in order. @param {Entry & {node: Node}} entry */
function list({ path, node }) {
  if (!isDirectory(node)) throw ERRORS.ENOTDIR;
  const types = new Map(node.origin ? checked(host.disk("scandir", node.origin)) : []);
  for (const [below, child] of names.pairs.slice(...names.rangeBelow(path))) {
    if (directoryOf(below) !== path) continue;
    const name = below.slice(below.lastIndexOf("/") + 1);
    if (child) types.set(name, typeOf(child));
    else types.delete(name);
  }
  return [...types].sort(([a], [b]) => (a < b ? -1 : 1));
}

/** Takes the changes below `from` away, and puts them below `to` if that is given.
 * @param {string} from @param {string} [to] */
function moveBelow(from, to) {
  const [start, end] = names.rangeBelow(from);
  for (const [path, node] of names.pairs.splice(start, end - start)) {
    if (to) names.set(to + path.slice(from.length), node);
  }
}

/** Whether the run sees the disk as it is. */
const isUntouched = () => !names.pairs.length && !changed.pairs.length;

// prettier-ignore
module.exports = {
  ERRORS, FIELD, OPEN_FILE, adopt, bind, checked, create, demand, directoryOf, existing,
  hashOf, host, identityOf, isDirectory, isUntouched, latest, list, locate, moveBelow, targetOf, typeOf,
};
