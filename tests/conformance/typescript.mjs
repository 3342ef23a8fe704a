// Scores us on the TypeScript compiler's own cases, which are not ours and are never committed.
//
//   node tests/conformance/typescript.mjs TypeScript/tests/cases/conformance [TARGET]
//
// A case counts if it is one .ts file without decorators, in which tsc finds no syntax error, and
// for which tsc's own output parses. It passes if we accept it and our output parses.
import { join } from "node:path";
import { transform } from "unwait";
import { listFiles, readText } from "../support/command.mjs";
import { parseAtEdition, parseProgram } from "../support/syntax.mjs";
import { requireTool } from "../support/toolchains.mjs";
import { compileWithTsc } from "../typescript/oracle.mjs";

const ts = requireTool("typescript");
const [directory, target = "esnext"] = process.argv.slice(2);

/** @param {() => unknown} attempt */
function failureOf(attempt) {
  try {
    attempt();
    return undefined;
  } catch (error) {
    return String(error).split("\n")[0];
  }
}

/** tsc's parser is lenient, and leaves the syntax errors numbered 1000 to 1999 to its checker.
 * @param {string} path */
function checkerFindsSyntaxError(path) {
  const options = { noLib: true, noResolve: true, types: [], target: 99, module: 200 };
  const diagnostics = ts.createProgram([path], options).getSemanticDiagnostics();
  return diagnostics.some((/** @type {{code: number}} */ { code }) => code < 2000);
}

let [passed, failed, invalid] = [0, 0, 0];
for (const file of listFiles(directory).filter((name) => /(?<!\.d)\.ts$/.test(name))) {
  const source = readText(directory, file);
  if (/@filename|\0/i.test(source)) continue;
  const compiled = compileWithTsc(source, file);
  if (compiled === undefined || failureOf(() => parseProgram(compiled))) continue;
  if (/^[^/\n]*@[a-z(]/im.test(source) && /decorat/i.test(source)) continue;
  const failure = failureOf(() => {
    const { code } = transform(source, { filename: file, target });
    if (target === "esnext") parseProgram(code);
    else parseAtEdition(code, target);
  });
  if (!failure) {
    passed++;
  } else if (checkerFindsSyntaxError(join(directory, file))) {
    invalid++;
  } else {
    failed++;
    console.log(`${file}: ${failure}`);
  }
}
const percent = ((100 * passed) / (passed + failed)).toFixed(2);
console.log(`${passed} of ${passed + failed} pass (${percent}%).`);
console.log(`We refuse ${invalid} more, in which tsc's checker finds a syntax error.`);
