// An emscripten library: the functions of the C library that Node answers better.
/* global addToLibrary, FS, stringToNewUTF8, stringToUTF8, UTF8ToString, ERRNO_CODES, HEAP32, ___errno_location */
addToLibrary({
  host_sleep: (milliseconds) =>
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds),

  // emscripten would read and write a pipe or a device at a position, which fails.
  $unseekable__deps: ["$FS", "$NODERAWFS"],
  $unseekable__postset: "unseekable();",
  $unseekable() {
    const { open } = FS;
    FS.open = (...args) => {
      const stream = open.apply(FS, args);
      const status = require("node:fs").fstatSync(stream.nfd);
      stream.seekable = status.isFile() || status.isDirectory();
      return stream;
    };
  },

  host_umask__deps: ["$unseekable"],
  host_umask: (mask) => process.umask(mask),

  // On Windows it has a drive, and `/` between its parts.
  host_real_path__deps: ["$stringToNewUTF8", "$stringToUTF8", "$ERRNO_CODES", "__errno_location"],
  host_real_path(path, buffer) {
    const PATH_MAX = 4096;
    const { sep } = require("node:path");
    try {
      const given = UTF8ToString(path).replace(/^\w:$/, sep === "/" ? "$&" : "$&/");
      const real = require("node:fs").realpathSync.native(given).replaceAll(sep, "/").replace(/^(\w:)\/$/, "$1");
      if (!buffer) return stringToNewUTF8(real);
      stringToUTF8(real, buffer, PATH_MAX);
      return buffer;
    } catch (error) {
      HEAP32[___errno_location() >> 2] = ERRNO_CODES[error.code];
      return 0;
    }
  },
});
