// Loads and links the chunks that module_format.cjs makes, in a browser without ES modules.
// It follows the polyfills, so it has a Promise.
/* global Promise */
(function () {
  "use strict";
  var tag = /** @type {HTMLElement} */ (document.querySelector("script[data-unwait-entry]"));
  var anchor = document.createElement("a");
  anchor.href = String(tag.getAttribute("data-base"));
  var base = anchor.href;

  /** @type {Record<string, Chunk>} */
  var chunks = Object.create(null);
  /** @type {Record<string, Promise<unknown> | undefined>} */
  var downloads = Object.create(null);

  /** What a chunk's code knows as `__module`.
   * @param {string} name @param {string[]} imports @param {Function} body @param {boolean} awaits */
  function createChunk(name, imports, body, awaits) {
    var isSyncing = false;
    var chunk = {
      imports: imports,
      awaits: awaits,
      exports: Object.create(null),
      meta: { url: base + name },
      /** @type {(() => void)[]} each makes an importer copy its imports */
      importers: [],
      isStarted: false,
      /** @type {{error: unknown} | undefined} */
      failure: undefined,
      /** @type {unknown} a promise, if it awaits */
      end: undefined,
      load: load,

      run: function () {
        if (chunk.failure) throw chunk.failure.error;
        if (chunk.isStarted) return chunk.end;
        chunk.isStarted = true;
        try {
          chunk.end = awaits ? body(chunk).then(chunk.sync) : chunk.sync(body(chunk));
        } catch (error) {
          chunk.failure = { error: error };
          throw error;
        }
        return chunk.end;
      },

      /** The body calls this first, so in a cycle its function declarations are there already.
       * @param {Record<string, () => unknown>} getters @param {() => void} copy */
      link: function (getters, copy) {
        Object.keys(getters).forEach(function (key) {
          Object.defineProperty(chunk.exports, key, { get: getters[key], enumerable: true });
        });
        imports.forEach(function (file) {
          chunks[file].run();
          chunks[file].importers.push(copy);
        });
        copy();
        chunk.sync();
      },

      /** @param {number} index @param {string} [key] */
      get: function (index, key) {
        var exports = chunks[imports[index]].exports;
        return key === undefined ? exports : exports[key];
      },

      /** Returns its argument. @param {unknown} [value] */
      sync: function (value) {
        if (isSyncing) return value;
        isSyncing = true;
        for (var i = 0; i < chunk.importers.length; i++) chunk.importers[i]();
        isSyncing = false;
        return value;
      },
    };
    return chunk;
  }

  /** @typedef {{imports: string[], awaits: boolean, exports: any, importers: (() => void)[], run(): unknown}} Chunk */

  /** @type {any} */ (self).unwaitDefine =
    /** @param {string} name @param {string[]} imports @param {Function} body @param {boolean} awaits */
    function (name, imports, body, awaits) {
      chunks[name] = chunks[name] || createChunk(name, imports, body, awaits);
    };

  /** One that fails is tried again by the next `import()`. @param {string} name */
  function download(name) {
    downloads[name] =
      downloads[name] ||
      new Promise(function (resolve, reject) {
        var script = document.createElement("script");
        script.onload = script.onerror = function () {
          if (chunks[name]) return resolve(undefined);
          downloads[name] = undefined;
          reject(new TypeError("Failed to fetch dynamically imported module: " + script.src));
        };
        script.charset = "utf-8";
        script.crossOrigin = "anonymous";
        script.nonce = tag.nonce || tag.getAttribute("nonce") || "";
        script.src = base + name;
        document.head.appendChild(script);
      });
    return downloads[name];
  }

  /** @param {string} name @param {Record<string, boolean>} seen @returns {unknown} */
  function downloadAll(name, seen) {
    if (seen[name]) return undefined;
    seen[name] = true;
    return Promise.resolve(download(name)).then(function () {
      return Promise.all(
        chunks[name].imports.map(function (file) {
          return downloadAll(file, seen);
        })
      );
    });
  }

  /** `link` cannot wait, so the chunks that await at top level run first, the deepest before the others.
   * @param {string} name @param {Record<string, boolean>} seen @param {Promise<unknown>} earlier
   * @returns {Promise<unknown>} */
  function runAwaiting(name, seen, earlier) {
    if (seen[name]) return earlier;
    seen[name] = true;
    var below = chunks[name].imports.reduce(function (promise, file) {
      return runAwaiting(file, seen, promise);
    }, earlier);
    return chunks[name].awaits ? below.then(chunks[name].run) : below;
  }

  /** `import()`. @param {string} name */
  function load(name) {
    if (/^[./]|:/.test(name))
      return Promise.reject(new TypeError("Cannot import " + name + " without ES modules"));
    return Promise.resolve(downloadAll(name, {}))
      .then(function () {
        return runAwaiting(name, {}, Promise.resolve());
      })
      .then(function () {
        chunks[name].run();
        return chunks[name].exports;
      });
  }

  // As for a module script, an error reaches `window.onerror`.
  load(String(tag.getAttribute("data-unwait-entry"))).then(undefined, function (error) {
    setTimeout(function () {
      throw error;
    });
  });
})();
