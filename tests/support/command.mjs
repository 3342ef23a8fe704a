// Runs the built command, and other programs, for tests.
import { execFile, spawnSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { delimiter, dirname, join, relative, resolve } from "node:path";

export const root = resolve(import.meta.dirname, "../..");

/** The command under test; $UNWAIT picks another build. */
export const binary = resolve(process.env.UNWAIT ?? join(root, "build/unwait"));

/** The values of `--form`. */
export const FORMS = ["generator", "state-machine"];

/** A Node with native `using`. */
export const newNode = join(root, ".deps/node/bin/node");

/** @param {string[]} names */
const findProgram = (...names) =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((directory) => names.map((name) => join(directory, name)))
    .find(existsSync);

/** $CHROMIUM and $FIREFOX, or else those on PATH. */
export const chromiumPath = process.env.CHROMIUM ?? findProgram("chromium");
export const firefoxPath = process.env.FIREFOX ?? findProgram("firefox-esr", "firefox");

/** The real packages of tests/packages/package.json. */
export const packages = join(root, "tests/packages/node_modules");

// The timeout only keeps a hang from stalling the whole run.
const limits = {
  encoding: /** @type {const} */ ("utf8"),
  maxBuffer: 2 ** 30,
  timeout: 300_000,
  killSignal: /** @type {const} */ ("SIGKILL"),
};

/** @typedef {{status: number | null, stdout: string, stderr: string}} Result */

/**
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 * @returns {Result} `status` is null after a signal
 */
export function run(program, args, options) {
  const { status, stdout, stderr, error } = spawnSync(program, args, { ...limits, ...options });
  if (error && stdout === null && stderr === null) throw error;
  return { status, stdout: String(stdout ?? ""), stderr: String(stderr ?? "") };
}

/**
 * @param {string} program
 * @param {string[]} args
 * @param {{cwd?: string, env?: NodeJS.ProcessEnv, timeout?: number}} [options]
 * @returns {Promise<Result>}
 */
export function runAsync(program, args, options) {
  return new Promise((settle, fail) => {
    const child = execFile(program, args, { ...limits, ...options }, (error, stdout, stderr) => {
      if (error?.code === "ENOENT") fail(error);
      else settle({ status: child.exitCode, stdout, stderr });
    });
  });
}

/** @param {string[]} args @param {import("node:child_process").SpawnSyncOptions} [options] */
export const unwait = (args, options) => run(binary, args, options);

/** Maps with as many calls in flight as there are cores.
 * @template T, U @param {T[]} items @param {(item: T) => Promise<U>} transform */
export async function mapOnCores(items, transform) {
  /** @type {U[]} */
  const results = [];
  const queue = items.entries();
  const work = async () => {
    for (const [index, item] of queue) results[index] = await transform(item);
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  return results;
}

/** @type {string | undefined} */
let scratch;

/** A new directory holding `files`, which is removed when the process exits.
 * @param {Record<string, string | Buffer>} [files] by relative path */
export function temporaryDirectory(files = {}) {
  if (!scratch) {
    const path = (scratch = mkdtempSync(join(tmpdir(), "unwait-")));
    process.on("exit", () => rmSync(path, { recursive: true, force: true }));
  }
  const directory = mkdtempSync(join(scratch, "t"));
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), contents);
  }
  return directory;
}

/** The sorted relative paths of the regular files below `directory`.
 * @param {string} directory */
export function listFiles(directory) {
  return readdirSync(directory, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(directory, join(entry.parentPath, entry.name)))
    .sort();
}

/** For large inputs. @param {number} count @param {(index: number) => string} item */
export const repeat = (count, item) => Array.from({ length: count }, (_, index) => item(index)).join("");

/** @param {string[]} parts */
export const readText = (...parts) => readFileSync(join(...parts), "utf8");

/**
 * @typedef {object} Lowered
 * @property {string} path where the output is, unless the file was refused
 * @property {boolean} refused
 * @property {boolean} crashed
 * @property {string} messages
 */

/**
 * Lowers a whole directory in one process; after a crash, file by file, to find the culprits.
 * @param {string} directory
 * @param {string[]} options
 * @returns {(name: string) => Lowered} what became of each file
 */
export function lowerDirectory(directory, options) {
  const output = join(temporaryDirectory(), "out");
  const all = unwait([".", "-d", output, "--copy-files", "--quiet", ...options], {
    cwd: directory,
    timeout: 60_000,
  });
  if (all.status === 2) throw new Error(all.stderr);
  const messages = all.stderr.split(/^(?=\S.*?: (?:error|warning): )/m);
  return (name) => {
    const path = join(output, name);
    if (all.status === 0 || all.status === 1) {
      const own = messages.filter((message) => message.startsWith(`${name}:`));
      return { path, refused: !existsSync(path), crashed: false, messages: own.join("") };
    }
    const { status, stderr } = unwait([name, "-o", path, ...options], {
      cwd: directory,
      timeout: 10_000,
    });
    const crashed = status !== 0 && status !== 1;
    return {
      path,
      refused: status !== 0,
      crashed,
      messages: crashed ? `unwait crashed or hung\n${stderr}` : stderr,
    };
  };
}
