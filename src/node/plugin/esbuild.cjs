// The hooks for esbuild. It has none for a finished chunk, so the plugin takes over the writing.
"use strict";
const { createHash } = require("node:crypto");
const { mkdir, writeFile } = require("node:fs/promises");
const { basename, dirname, relative } = require("node:path");
const { checkPage, isPage, isScript, lowerScript } = require("./outputs.cjs");

/** @typedef {import("../index.cjs").Options} Options @typedef {(message: string) => void} Warn */
/** @typedef {{path: string, contents: Uint8Array, hash: string, readonly text: string}} OutputFile */

const STDOUT = "<stdout>";
const LINK = /^\/\/# sourceMappingURL=(?!data:).*\n$/m;

/** @param {OutputFile} file @param {string} text */
function replaceContents(file, text) {
  file.contents = Buffer.from(text);
  file.hash = createHash("sha256").update(text).digest("base64").slice(0, file.hash.length);
}

/** @param {OutputFile} file @param {OutputFile | undefined} mapFile @param {Options} options @param {Warn} warn */
async function lowerFile(file, mapFile, options, warn) {
  const lastLine = file.text.slice(file.text.lastIndexOf("\n", file.text.length - 2) + 1);
  const isInline = lastLine.startsWith("//# sourceMappingURL=data:");
  /** @type {Options} */
  const own = {
    filename: basename(file.path),
    sourceMap: isInline ? "inline" : Boolean(mapFile),
    inputSourceMap: mapFile?.text,
  };
  const result = await lowerScript(file.text, { ...options, ...own }, warn);
  if (!result) return;
  replaceContents(file, result.code + (mapFile && LINK.test(lastLine) ? lastLine : ""));
  if (mapFile) replaceContents(mapFile, JSON.stringify(result.map));
}

/** @param {OutputFile[]} files @param {Options} options @param {Warn} warn */
function lowerFiles(files, options, warn) {
  const byPath = new Map(files.map((file) => [file.path, file]));
  return Promise.all(
    files.map(async (file) => {
      if (isPage(file.path)) checkPage(basename(file.path), file.text, options, warn);
      if (isScript(file.path) || file.path === STDOUT)
        await lowerFile(file, byPath.get(`${file.path}.map`), options, warn);
    }),
  );
}

/** As esbuild does: a file with a hashbang is executable. @param {OutputFile} file */
async function write({ path, contents }) {
  if (path === STDOUT) return void process.stdout.write(contents);
  const hasHashbang = isScript(path) && Buffer.from(contents.subarray(0, 2)).toString() === "#!";
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, contents, { mode: hasHashbang ? 0o777 : 0o666 });
}

/** esbuild checks this only when it writes the files itself.
 * @param {OutputFile[]} files @param {{inputs: object}} metafile @param {string} directory */
function refuseToOverwrite(files, metafile, directory) {
  const input = files
    .map(({ path }) => relative(directory, path))
    .find((path) => Object.hasOwn(metafile.inputs, path));
  if (input) throw new Error(`Refusing to overwrite input file "${input}" (use "allowOverwrite")`);
}

/** @param {any} build @param {Options} options */
function setUpEsbuild(build, options) {
  const settings = build.initialOptions;
  const writes = settings.write !== false;
  const guardsInputs = writes && !settings.allowOverwrite;
  settings.write = false;
  settings.metafile ||= guardsInputs;
  build.onEnd(async (/** @type {any} */ { errors, outputFiles, metafile }) => {
    if (errors.length) return undefined;
    /** @type {{text: string}[]} */
    const warnings = [];
    if (guardsInputs) refuseToOverwrite(outputFiles, metafile, settings.absWorkingDir ?? ".");
    await lowerFiles(outputFiles, options, (text) => warnings.push({ text }));
    if (writes) await Promise.all(outputFiles.map(write));
    return { warnings };
  });
}

module.exports = { setUpEsbuild };
