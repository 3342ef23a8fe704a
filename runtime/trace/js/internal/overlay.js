// Puts the overlay between a run of `explore` and the disk, for `fs`, for modules and for the
// working directory.
const { perform } = require("internal/overlay/calls");
const { conclude, makeCall, startCall } = require("internal/overlay/operations");
const tree = require("internal/overlay/tree");

/** The working directory, if only the overlay has it. @type {string | undefined} */
let directory;

/** The module loader reads files with a binding of its own. */
function coverLoader() {
  const loader = /** @type {any} */ (require("binding:loader"));
  const { readText } = loader;
  /** @param {string} name @param {(path: string) => unknown} onOverlay */
  function cover(name, onOverlay) {
    const onDisk = loader[name];
    loader[name] = (/** @type {string} */ path) => (tree.isUntouched() ? onDisk : onOverlay)(path);
  }
  cover("fileKind", (path) => {
    const stats = perform("stat", path);
    if (typeof stats === "number") return undefined;
    return tree.isDirectory({ stats }) ? "directory" : "file";
  });
  cover("realPath", (path) => {
    const real = perform("realpath", path);
    return typeof real === "string" ? real : path;
  });
  cover("readText", (path) => {
    const isThere = typeof perform("stat", path) !== "number";
    return isThere ? require("fs").readFileSync(path, "utf8") : readText(path);
  });
}

/** @param {any} binding @param {Explorer} explorer */
exports.install = (binding, explorer) => {
  const onDisk = Object.getOwnPropertyDescriptors(binding);
  Object.setPrototypeOf(tree.host, explorer);
  tree.host.disk = (name, ...args) => onDisk[name].value(undefined, ...args);
  for (const [name, { value }] of Object.entries(onDisk)) {
    if (typeof value !== "function") continue;
    /** @param {unknown} listener @param {any[]} args */
    binding[name] = (listener, ...args) =>
      listener ? startCall(listener, [name, ...args]) : makeCall([name, ...args]);
  }
  binding.conclude = conclude;
  coverLoader();
};

exports.directory = () => directory;

/** @param {string} path @param {(path: string) => void} onDisk */
exports.changeDirectory = (path, onDisk) => {
  const real = perform("realpath", path);
  const node = typeof real === "string" ? tree.locate(real, true).node : undefined;
  const isOnlyOurs = tree.isDirectory(node) && node?.origin !== real;
  if (!isOnlyOurs) onDisk(tree.isDirectory(node) ? real : path);
  directory = isOnlyOurs ? real : undefined;
};
