// What `stat` and `readdir` tell of a file.
const { constants } = require("binding:fs");
const { defineHidden } = require("internal/classes");

const TYPE = Symbol("type");
const FIELDS = "dev mode nlink uid gid rdev blksize ino size blocks".split(" ");
const TIMES = ["atime", "mtime", "ctime", "birthtime"];

class Stats {
  /** @param {number[]} values the FIELDS, then the TIMES */
  constructor(values) {
    const self = /** @type {Record<string, unknown>} */ (this);
    const times = values.slice(FIELDS.length);
    FIELDS.forEach((name, i) => (self[name] = values[i]));
    TIMES.forEach((name, i) => (self[`${name}Ms`] = times[i]));
    TIMES.forEach((name, i) => (self[name] = new Date(Math.round(times[i]))));
  }
}

class Dirent {
  /** @param {string} name @param {string} directory @param {number} type the bits of a mode */
  constructor(name, directory, type) {
    this.name = name;
    this.parentPath = this.path = directory;
    defineHidden(this, TYPE, type);
  }
}

const TESTS = {
  isBlockDevice: constants.S_IFBLK,
  isCharacterDevice: constants.S_IFCHR,
  isDirectory: constants.S_IFDIR,
  isFIFO: constants.S_IFIFO,
  isFile: constants.S_IFREG,
  isSocket: constants.S_IFSOCK,
  isSymbolicLink: constants.S_IFLNK,
};
for (const [name, type] of Object.entries(TESTS)) {
  /** @this {any} */
  function hasType() {
    return ((this[TYPE] ?? this.mode) & constants.S_IFMT) === type;
  }
  defineHidden(Stats.prototype, name, hasType);
  defineHidden(Dirent.prototype, name, hasType);
}

module.exports = { Dirent, Stats };
