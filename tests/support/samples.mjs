// Small inputs for the tests of the command, which care where the bytes go and not what they are.
import { listFiles, readText, unwait } from "./command.mjs";

// The async function is no global, so a script, a module and CommonJS all lower to the same text.
export const ASYNC = "function main() { async function f() {\n  return await 42;\n}\nf().then(console.log); } main();\n";
export const PLAIN = "console.log(1);\n";
export const BROKEN = "async function f() {\n  return await + ;\n}\n";
export const LOWERED = unwait(["-"], { input: ASYNC }).stdout;

/** The regular files below `directory`, as temporaryDirectory() takes them.
 * @param {string} directory */
export const readTree = (directory) =>
  Object.fromEntries(listFiles(directory).map((name) => [name, readText(directory, name)]));
