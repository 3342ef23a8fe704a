// The hooks for esbuild. It has none for a finished chunk, so the plugin takes over the writing.
"use strict";
const { createHash } = require("node:crypto");
const { mkdir, rm, writeFile } = require("node:fs/promises");
const { basename, dirname, relative, resolve } = require("node:path");
const { fingerprint } = require("../integration.cjs");
const { checkPage, isPage, isScript, lowerFinished } = require("./outputs.cjs");

/** @typedef {import("../index.cjs").Options} Options @typedef {(message: string) => void} Warn */
/** @typedef {{path: string, contents: Uint8Array, hash: string, readonly text: string}} OutputFile */

const STDOUT = "<stdout>";

/** The settings that builds have borrowed, as their owner had them.
 * @type {WeakMap<object, {own: any, descriptors: PropertyDescriptorMap, builds: number}>} */
const loans = new WeakMap();

/**
 * A plugin changes a setting in the caller's own object, which may serve other builds, even at the
 * same time. So the changes are hidden from copies, and undone once esbuild has read them.
 * @param {any} build @param {(own: any) => object} change @returns {any} the caller's own settings
 */
function borrowSettings(build, change) {
  const settings = build.initialOptions;
  const loan = loans.get(settings) ?? {
    own: { ...settings },
    descriptors: Object.getOwnPropertyDescriptors(settings),
    builds: 0,
  };
  loans.set(settings, loan);
  loan.builds++;
  const changes = Object.entries(change(loan.own));
  for (const [name, value] of changes)
    Object.defineProperty(settings, name, { value, writable: true, configurable: true });
  let isReturned = false;
  function giveBack() {
    if (isReturned) return;
    isReturned = true;
    if (--loan.builds) return;
    loans.delete(settings);
    for (const [name] of changes) {
      if (name in loan.descriptors) Object.defineProperty(settings, name, loan.descriptors[name]);
      else delete settings[name];
    }
  }
  build.onStart(giveBack);
  build.onDispose(giveBack);
  return loan.own;
}

/** @param {OutputFile} file @param {string} text */
function replaceContents(file, text) {
  file.contents = Buffer.from(text);
  file.hash = createHash("sha256").update(text).digest("base64").slice(0, file.hash.length);
}

/** Whether it changed.
 * @param {OutputFile} file @param {OutputFile | undefined} mapFile @param {Options} options @param {Warn} warn */
async function lowerFile(file, mapFile, options, warn) {
  const own = { ...options, filename: basename(file.path) };
  const result = await lowerFinished(file.text, mapFile?.text, own, warn);
  if (result) replaceContents(file, result.code);
  if (result && mapFile) replaceContents(mapFile, JSON.stringify(result.map));
  return Boolean(result);
}

/**
 * A script that the `file` or `copy` loader emits has the hash of its text before lowering. The new
 * one is as long, so the maps of the chunks that name it stay right.
 * @param {OutputFile} asset @param {any} result @param {any} settings
 */
function renameByContent(asset, result, { assetNames = "[name]-[hash]", entryNames = "" }) {
  /** @param {string} template */
  const toPattern = (template) =>
    template
      .replace(/^\.\//, "")
      .replace(/[.*+?^${}()|\\]/g, "\\$&")
      .replace(/\[dir\]\/?|\[name\]|\[ext\]/g, ".*")
      .replaceAll("[hash]", "([A-Z2-7]{8})");
  const path = asset.path.replaceAll("\\", "/");
  const old = [assetNames, entryNames]
    .map((template) => new RegExp(`/${toPattern(template)}\\.[cm]?js$`).exec(path)?.[1])
    .find(Boolean);
  if (!old) return;
  const hash = createHash("sha256").update(asset.contents).digest("hex").slice(0, 8).toUpperCase();
  asset.path = asset.path.replaceAll(old, hash);
  for (const file of result.outputFiles) {
    if (file !== asset && Buffer.from(file.contents).includes(old))
      replaceContents(file, file.text.replaceAll(old, hash));
  }
  if (result.metafile)
    result.metafile = JSON.parse(JSON.stringify(result.metafile).replaceAll(old, hash));
}

/** Removes the footer that marks each chunk of JavaScript. @param {OutputFile[]} files @param {string} mark */
function takeChunks(files, mark) {
  const chunks = files.filter(({ contents }) => Buffer.from(contents).includes(mark));
  for (const chunk of chunks) replaceContents(chunk, chunk.text.replace(`${mark}\n`, ""));
  return new Set(chunks);
}

/** @param {any} result @param {Set<OutputFile>} chunks @param {any} settings @param {Options} options @param {Warn} warn */
async function lowerFiles(result, chunks, settings, options, warn) {
  /** @type {OutputFile[]} */
  const files = result.outputFiles;
  const byPath = new Map(files.map((file) => [file.path, file]));
  const scripts = files.filter((file) => chunks.has(file) || isScript(file.path));
  const changed = await Promise.all(
    scripts.map((file) => lowerFile(file, byPath.get(`${file.path}.map`), options, warn)),
  );
  for (const [index, file] of scripts.entries())
    if (changed[index] && !chunks.has(file)) renameByContent(file, result, settings);
  for (const file of files)
    if (isPage(file.path)) checkPage(basename(file.path), file.text, options, warn);
}

/** As esbuild does: a chunk with a hashbang is executable. @param {OutputFile} file @param {boolean} isChunk */
async function write({ path, contents }, isChunk) {
  if (path === STDOUT) return void process.stdout.write(contents);
  const hasHashbang = isChunk && Buffer.from(contents.subarray(0, 2)).toString() === "#!";
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, contents, { mode: hasHashbang ? 0o777 : 0o666 });
}

/** esbuild checks this only when it writes the files itself.
 * @param {OutputFile[]} files @param {{inputs: object}} metafile @param {string} directory */
function refuseToOverwrite(files, metafile, directory) {
  const inputs = new Set(Object.keys(metafile.inputs).map((path) => resolve(directory, path)));
  const input = files.find(({ path }) => inputs.has(path));
  if (!input) return;
  const name = relative(directory, input.path);
  throw new Error(`Refusing to overwrite input file "${name}" (use "allowOverwrite")`);
}

/** @param {OutputFile[]} files @param {{outputs: Record<string, {bytes: number}>}} metafile @param {string} directory */
function updateSizes(files, metafile, directory) {
  const sizes = new Map(files.map(({ path, contents }) => [path, contents.length]));
  for (const [path, output] of Object.entries(metafile.outputs))
    output.bytes = sizes.get(resolve(directory, path)) ?? output.bytes;
}

/** @param {any} build @param {Options} options */
function setUpEsbuild(build, options) {
  // As a footer, it goes into each chunk's hash, and tells a chunk from other files by any name.
  const mark = `/*unwait ${fingerprint(options)}*/`;
  const settings = borrowSettings(build, ({ write, metafile, footer }) => ({
    write: false,
    metafile: metafile || write !== false,
    footer: { ...footer, js: footer?.js ? `${footer.js}\n${mark}` : mark },
  }));
  const writes = settings.write !== false;
  const directory = settings.absWorkingDir ?? process.cwd();
  /** @type {string[]} */
  let written = [];
  build.onEnd(async (/** @type {any} */ result) => {
    if (result.errors.length) return undefined;
    /** @type {OutputFile[]} */
    const files = result.outputFiles;
    /** @type {{text: string}[]} */
    const warnings = [];
    if (writes && !settings.allowOverwrite) refuseToOverwrite(files, result.metafile, directory);
    const chunks = takeChunks(files, mark);
    await lowerFiles(result, chunks, settings, options, (text) => warnings.push({ text }));
    if (result.metafile) updateSizes(files, result.metafile, directory);
    if (writes) {
      await Promise.all(files.map((file) => write(file, chunks.has(file))));
      // A rebuild removes what the build before it wrote and it does not, as in esbuild.
      const stale = new Set(written);
      written = files.map(({ path }) => path).filter((path) => path !== STDOUT);
      for (const path of written) stale.delete(path);
      await Promise.all([...stale].map((path) => rm(path, { force: true })));
    }
    return { warnings };
  });
}

module.exports = { setUpEsbuild };
