// The system calls of binding:fs, on the overlay. Each throws the error number that Linux gives.
const { constants } = require("binding:fs");
const tree = require("internal/overlay/tree");

const { ERRORS, FIELD, adopt, bind, checked, demand, existing, host, isDirectory, locate } = tree;
const { O_APPEND, O_CREAT, O_EXCL, O_NOFOLLOW, O_RDWR, O_TRUNC, O_WRONLY, R_OK, W_OK } = constants;

/** @typedef {import("internal/overlay/tree").Node} Node */
/** @typedef {{path: string, node: Node, flags: number, position: number, device?: number}} OpenFile */

const MAX_SIZE = 2 ** 30;
const PERMISSIONS = 0o7777;

/** Our descriptors start above those of the system that a run is likely to have. */
const FIRST_DESCRIPTOR = 10_000;

/** Any other descriptor is the system's. @type {Record<number, OpenFile>} */
const openFiles = Object.create(null);

/** The error for what the overlay cannot stand in for. @param {string} what */
function refusal(what) {
  host.report(what);
  return ERRORS.EPERM;
}

/** @param {number} flags */
const isForWriting = (flags) => Boolean(flags & (O_WRONLY | O_RDWR));

/** Up to `length` bytes. @param {Node} node @param {number} length @param {number} position */
function readAt(node, length, position) {
  if (node.bytes) {
    return node.bytes.slice(position, Math.min(position + length, node.stats[FIELD.size]));
  }
  const fd = checked(host.disk("open", node.origin, constants.O_RDONLY, 0));
  const bytes = host.disk("read", fd, length, position);
  host.disk("close", fd);
  return /** @type {Uint8Array} */ (checked(bytes));
}

/** Brings a file into memory to change it, and gives it this size. @param {Node} file @param {number} size */
function resize(file, size) {
  if (size > MAX_SIZE) throw ERRORS.EFBIG;
  const node = adopt(file);
  const { stats } = node;
  node.bytes ??= readAt(node, Math.min(size, stats[FIELD.size]), 0);
  if (size > node.bytes.length) {
    const larger = new Uint8Array(Math.max(size, Math.min(node.bytes.length * 2, MAX_SIZE)));
    larger.set(node.bytes);
    node.bytes = larger;
  }
  node.bytes.fill(0, size, stats[FIELD.size]);
  stats[FIELD.size] = size;
  stats[FIELD.blocks] = Math.ceil(size / 4096) * 8;
  stats[FIELD.mtime] = host.date();
  return node.bytes;
}

/** @param {number} fd */
const isOwnOutput = (fd) => fd === 1 || fd === 2;

/** Or a pipe, or the like: the system's descriptor. @param {string} path @param {number} flags */
function openDevice(path, flags) {
  const standard = Number(tree.OPEN_FILE.exec(path)?.[1]);
  if (isOwnOutput(standard)) return standard;
  if (isForWriting(flags) && path !== "/dev/null") throw refusal(`writing to ${path}`);
  return checked(host.disk("open", path, flags & ~(O_TRUNC | O_CREAT), 0));
}

/** @param {string} name @param {number} flags @param {number} mode */
function open(name, flags, mode) {
  const isExclusive = flags & O_CREAT && flags & O_EXCL;
  const entry = locate(name, !isExclusive && !(flags & O_NOFOLLOW));
  const { path } = entry;
  let { node } = entry;
  let device;
  if (flags & O_CREAT && (!node || isExclusive)) {
    if (name.endsWith("/")) throw ERRORS.EISDIR;
    const fullMode = constants.S_IFREG | (mode & PERMISSIONS & ~host.umask);
    node = tree.create(entry, fullMode, { bytes: new Uint8Array() });
  } else {
    if (!node) throw ERRORS.ENOENT;
    if (tree.typeOf(node) === constants.S_IFLNK) throw ERRORS.ELOOP;
    if (isDirectory(node) && (isForWriting(flags) || flags & O_CREAT)) throw ERRORS.EISDIR;
    const isOrdinary = isDirectory(node) || tree.typeOf(node) === constants.S_IFREG;
    if (!isOrdinary || path.startsWith("/proc/")) {
      device = openDevice(path, flags);
    } else {
      demand(node, (flags & O_WRONLY ? 0 : R_OK) | (isForWriting(flags) ? W_OK : 0));
      if (flags & O_TRUNC && isForWriting(flags)) resize(node, 0);
    }
  }
  // The lowest free number would show the order in which files were opened.
  let fd = FIRST_DESCRIPTOR + (tree.hashOf(path) % FIRST_DESCRIPTOR);
  while (openFiles[fd]) fd++;
  openFiles[fd] = { path, node, flags, position: 0, device };
  return fd;
}

/** @type {Record<string, (file: OpenFile, ...args: any[]) => unknown>} */
const onOpenFiles = {
  fstat: (file) => [...tree.latest(file.node).stats],
  fsync: () => 0,
  ftruncate(file, size) {
    if (!isForWriting(file.flags)) throw ERRORS.EINVAL;
    resize(file.node, size);
    return 0;
  },
  read(file, length, position) {
    if (file.flags & O_WRONLY) throw ERRORS.EBADF;
    if (isDirectory(file.node)) throw ERRORS.EISDIR;
    const bytes = readAt(tree.latest(file.node), length, position < 0 ? file.position : position);
    if (position < 0) file.position += bytes.length;
    return bytes;
  },
  write(file, bytes, position) {
    if (!isForWriting(file.flags)) throw ERRORS.EBADF;
    if (!bytes.length) return 0;
    const size = tree.latest(file.node).stats[FIELD.size];
    const start = file.flags & O_APPEND ? size : position < 0 ? file.position : position;
    resize(file.node, Math.max(size, start + bytes.length)).set(bytes, start);
    if (position < 0) file.position = start + bytes.length;
    return bytes.length;
  },
};

/** @param {import("internal/overlay/tree").Entry & {node: Node}} entry */
function remove(entry) {
  if (isDirectory(entry.node) && tree.list(entry).length) throw ERRORS.ENOTEMPTY;
  bind(entry, null);
  tree.moveBelow(entry.path);
  adopt(entry.node).stats[FIELD.nlink]--;
}

/** @param {string} path @param {number} mode */
function mkdir(path, mode) {
  tree.create(locate(path, false), constants.S_IFDIR | (mode & PERMISSIONS & ~host.umask), {});
}

/** @param {Node} file @param {number} mode */
function setMode(file, mode) {
  const node = Object.assign(adopt(file), { hasOwnMode: true });
  node.stats[FIELD.mode] = tree.typeOf(node) | (mode & PERMISSIONS);
}

/** What returns nothing has given 0. @type {Record<string, (...args: any[]) => unknown>} */
const onPaths = {
  open,
  mkdir,
  access: (path, mode) => demand(existing(path, true).node, mode),
  stat: (path) => [...existing(path, true).node.stats],
  lstat: (path) => [...existing(path, false).node.stats],
  realpath: (path) => existing(path, true).path,
  chmod: (path, mode) => setMode(existing(path, true).node, mode),
  scandir(path) {
    const entry = existing(path, true);
    if (isDirectory(entry.node)) demand(entry.node, R_OK);
    return tree.list(entry);
  },
  readlink(path) {
    const { node } = existing(path, false);
    if (tree.typeOf(node) !== constants.S_IFLNK) throw ERRORS.EINVAL;
    return tree.targetOf(node);
  },
  utime(path, accessed, modified) {
    const { stats } = adopt(existing(path, true).node);
    [stats[FIELD.atime], stats[FIELD.mtime]] = [accessed * 1e3, modified * 1e3];
  },
  mkdtemp(template) {
    for (let number = 0; ; number++) {
      const path = template.slice(0, -6) + number.toString(36).padStart(6, "0");
      if (locate(path, false).node) continue;
      mkdir(path, 0o700);
      return path;
    }
  },
  symlink(target, path) {
    tree.create(locate(path, false), constants.S_IFLNK | 0o777, { target });
  },
  link(from, to) {
    const [source, target] = [existing(from, false), locate(to, false)];
    if (target.node) throw ERRORS.EEXIST;
    if (isDirectory(source.node)) throw ERRORS.EPERM;
    bind(target, adopt(source.node));
    source.node.stats[FIELD.nlink]++;
  },
  unlink(path) {
    const entry = existing(path, false);
    if (isDirectory(entry.node)) throw ERRORS.EISDIR;
    remove(entry);
  },
  rmdir(path) {
    const entry = existing(path, false);
    if (!isDirectory(entry.node)) throw ERRORS.ENOTDIR;
    if (/(^|\/)\.\/*$/.test(path)) throw ERRORS.EINVAL;
    remove(entry);
  },
  rename(from, to) {
    const [, target] = [locate(from, false), locate(to, false)];
    const source = existing(from, false);
    const { node } = target;
    if (node && tree.identityOf(node) === tree.identityOf(source.node)) return;
    if (target.path.startsWith(`${source.path}/`)) throw ERRORS.EINVAL;
    if (source.path.startsWith(`${target.path}/`)) throw ERRORS.ENOTEMPTY;
    if (node && isDirectory(node) !== isDirectory(source.node)) {
      throw isDirectory(node) ? ERRORS.EISDIR : ERRORS.ENOTDIR;
    }
    demand(source.parent, W_OK);
    if (node) remove({ ...target, node });
    bind(target, adopt(source.node));
    bind(source, null);
    tree.moveBelow(source.path, target.path);
  },
  copyfile(from, to, flags) {
    const { node } = existing(from, true);
    if (isDirectory(node)) throw ERRORS.EISDIR;
    demand(node, R_OK);
    const bytes = readAt(node, node.stats[FIELD.size], 0);
    const fd = open(to, O_WRONLY | O_CREAT | (flags & constants.COPYFILE_EXCL ? O_EXCL : 0), 0o600);
    if (openFiles[fd]) {
      resize(openFiles[fd].node, bytes.length).set(bytes);
      setMode(openFiles[fd].node, node.stats[FIELD.mode]);
    }
    perform("close", fd);
  },
};

/** @param {string} name @param {number} fd @param {unknown[]} args */
function onDescriptor(name, fd, args) {
  const file = openFiles[fd];
  if (!file) {
    const writes = name === "write" || name === "ftruncate";
    if (writes && !isOwnOutput(fd) && typeof host.disk("fstat", fd) !== "number") {
      throw refusal(`writing to descriptor ${fd}`);
    }
    return host.disk(name, fd, ...args);
  }
  const { device } = file;
  if (name === "close") {
    delete openFiles[fd];
    return device === undefined || isOwnOutput(device) ? 0 : host.disk(name, device);
  }
  return device === undefined ? onOpenFiles[name](file, ...args) : host.disk(name, device, ...args);
}

const ONLY_LOOK = ["access", "lstat", "readlink", "realpath", "scandir", "stat"];

/** Gives what the binding would. @param {string} name @param {any[]} args */
function perform(name, ...args) {
  try {
    if (ONLY_LOOK.includes(name) && tree.isUntouched()) return host.disk(name, ...args);
    if (name in onPaths) return onPaths[name](...args) ?? 0;
    if (name !== "close" && !(name in onOpenFiles)) throw refusal(`the system call ${name}`);
    return onDescriptor(name, args[0], args.slice(1));
  } catch (error) {
    if (typeof error === "number") return error;
    throw error;
  }
}

/** Undefined unless the overlay opened it. @param {number} fd @returns {string | undefined} */
const pathOfDescriptor = (fd) => openFiles[fd]?.path;

module.exports = { isForWriting, pathOfDescriptor, perform };
