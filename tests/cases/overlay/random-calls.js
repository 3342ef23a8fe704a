// Prints the results of random calls on a few names in the working directory, by the seed given.
const fs = require("fs");

let state = Number(process.argv[2]);
const below = (bound) => (state = (state * 48271) % 2147483647) % bound;
const pick = (values) => values[below(values.length)];
const NAMES = ["a", "b", "old", "dir", "link"];
const path = () => pick([pick(NAMES), pick(NAMES), `${pick(NAMES)}/${pick(NAMES)}`, `dir/${pick(NAMES)}`, `dir/../${pick(NAMES)}`]);
const text = () => "abcdefghij".slice(below(10));
const describe = (stats) => [stats.mode.toString(8), stats.isDirectory() || [stats.size, stats.nlink]];
const open = [];
const fd = () => (open.length ? pick(open) : 9999);

const CALLS = {
  writeFile: () => fs.writeFileSync(path(), text(), { flag: pick(["w", "a", "wx", "r+"]) }),
  readFile: () => fs.readFileSync(path(), "latin1"),
  mkdir: () => fs.mkdirSync(path()),
  rmdir: () => fs.rmdirSync(path()),
  unlink: () => fs.unlinkSync(path()),
  rename: () => fs.renameSync(path(), path()),
  link: () => fs.linkSync(path(), path()),
  symlink: () => fs.symlinkSync(pick(NAMES), path()),
  readlink: () => fs.readlinkSync(path()),
  realpath: () => fs.realpathSync.native(path()).slice(process.cwd().length),
  copyFile: () => fs.copyFileSync("keep", path(), below(2)),
  truncate: () => fs.truncateSync(path(), below(20)),
  chmod: () => fs.chmodSync(path(), pick([0o700, 0o750, 0o777])),
  readdir: () => fs.readdirSync(pick([".", path()]), { withFileTypes: true }).map((entry) => [entry.name, entry.isFile()]),
  stat: () => describe(fs.statSync(path())),
  lstat: () => describe(fs.lstatSync(path())),
  open: () => void open.push(fs.openSync(path(), pick(["r", "r+", "w", "w+", "a", "a+"]))),
  close: () => open.length && fs.closeSync(open.splice(below(open.length), 1)[0]),
  fstat: () => describe(fs.fstatSync(fd())),
  ftruncate: () => fs.ftruncateSync(fd(), below(20)),
  write: () => fs.writeSync(fd(), text(), pick([null, below(20)])),
  read() {
    const buffer = Buffer.alloc(6);
    return buffer.toString("latin1", 0, fs.readSync(fd(), buffer, 0, 6, pick([null, below(12)])));
  },
};

for (let i = 0; i < 400; i++) {
  const name = pick(Object.keys(CALLS));
  try {
    console.log(i, name, JSON.stringify(CALLS[name]()));
  } catch (error) {
    console.log(i, name, error.code, error.path, error.dest);
  }
}
