// Printing the errors that nothing caught.
const core = require("binding:core");
const engine = require("binding:loader");
const sources = require("internal/sources");

const FRAME = /^ {4}at (?:async )?(?:.*? \()?(\/.*):(\d+):(\d+)\)?$/m;
const WIDTH = 100;

/** The place in the source where an error arose. @param {Error} error */
function originOf(error) {
  const [, file, line, column] = FRAME.exec(String(error.stack)) ?? [];
  if (!file) return undefined;
  const source =
    sources.units.get(file)?.source ?? (engine.fileKind(file) && sources.readSource(file));
  const text = source?.split(/\r\n?|\n/, Number(line))[Number(line) - 1];
  if (text === undefined) return undefined;
  const before = Array.from(text)
    .slice(0, Number(column) - 1)
    .join("");
  return { place: `${file}:${line}:${column}`, before, after: text.slice(before.length) };
}

/** @param {{place: string, before: string, after: string}} origin */
function codeFrame({ place, before, after }) {
  const shown = before.slice(-WIDTH / 2);
  return `${place}\n${shown}${after.slice(0, WIDTH - shown.length)}\n${shown.replace(/[^\t]/gu, " ")}^\n\n`;
}

/** @param {string} name */
function helpForGlobal(name) {
  const other = core.model === "browser" ? "node" : "browser";
  const isNodes = ["require", "module", "global", "setImmediate"].includes(name);
  const exists = core.isOtherModelsGlobal(name) || (isNodes && other === "node");
  return exists ? `\`${name}\` exists under --loop ${other}` : undefined;
}

/** The engine found this error, but only our parser knows TypeScript. @param {Error} error */
function helpForSyntax({ stack }) {
  const name = FRAME.exec(String(stack))?.[1] ?? "";
  if (!/\.[cm]?js$/.test(name) || !engine.fileKind(name)) return undefined;
  try {
    engine.lower(/** @type {Unit} */ ({ name, source: sources.readSource(name), whole: true }));
  } catch (error) {
    return /help: (.*TypeScript.*)/.exec(/** @type {any} */ (error).diagnostic)?.[1];
  }
  return undefined;
}

/** @param {Error} error */
function helpFor(error) {
  if (error instanceof SyntaxError) return helpForSyntax(error);
  const { message } = error;
  const missing = /^(\S+) is not defined$/.exec(message);
  if (missing) return helpForGlobal(missing[1]);
  const root = /^([\w$]+)\.\S+ is not a function$/.exec(message)?.[1];
  const isOurs = root && (engine.builtinNames().includes(root) || root in globalThis);
  return isOurs ? "docs/host-apis.md lists what unwait provides" : undefined;
}

/** @param {any} error */
function describe(error) {
  const { inspect } = require("internal/inspect");
  if (!(error instanceof Error)) return `Uncaught ${inspect(error)}\n`;
  if (error instanceof SyntaxError && "diagnostic" in error) return String(error.diagnostic);
  core.restack(error);
  const origin = originOf(error);
  const help = helpFor(error);
  return `${origin ? codeFrame(origin) : ""}${inspect(error)}\n${help ? `\nhelp: ${help}\n` : ""}`;
}

/** @param {unknown} error */
function printUncaught(error) {
  core.write(2, describe(error));
}

/** For an entry that is missing, unreadable or no JavaScript. @param {any} error */
function printLoadFailure(error) {
  if (error.code) core.write(2, `unwait: error: ${error.message}\n`);
  else printUncaught(error);
}

module.exports = { printUncaught, printLoadFailure };
