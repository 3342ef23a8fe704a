// Lowered code is rarely the last step of a build. Every case must also print its answer after a
// minifier, a bundler, or a second lowering.
//
// CASES=text runs only the programs whose path holds that text.
import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { lowerDirectory, newNode, readText, temporaryDirectory } from "../support/command.mjs";
import { forms } from "../support/lowering.mjs";
import { runPrograms } from "../support/programs.mjs";
import { requireTool } from "../support/toolchains.mjs";

const tools = {
  async terser(code, isModule) {
    const options = { module: isModule, toplevel: true, keep_fnames: true, keep_classnames: true };
    return (await requireTool("terser").minify(code, options)).code;
  },
  async esbuild(code, isModule) {
    const options = { minify: true, format: isModule ? "esm" : undefined };
    return (await requireTool("esbuild").transform(code, options)).code;
  },
  async Rollup(code, isModule) {
    const plugin = { name: "case", resolveId: (id) => id === "case" && id, load: () => code };
    const bundle = await requireTool("rollup").rollup({ input: "case", context: "this", plugins: [plugin], onwarn() {} });
    return (await bundle.generate({ format: isModule ? "es" : "cjs", strict: false })).output[0].code;
  },
};

// The programs that fail, and why, by the title of the suite.
const EXCEPTIONS = {
  "generator form, then terser": { "lowering-private-names.js": "terser drops the parentheses of `#x in (yield a)`" },
  "generator form, then esbuild": {
    "lowering-await-precedence.js": "esbuild drops the parentheses of `for (x = yield (a in b);;)`",
    "lowering-function-tag.js": "esbuild drops the names of function expressions",
  },
  "state-machine form, then terser": { "machine-eval-of-computed-text.js": "it renames what the `eval` names" },
  "state-machine form, then esbuild": {
    "machine-eval-of-computed-text.js": "it renames what the `eval` names",
    "machine-eval-without-suspension.js": "it renames what the `with` may hide",
  },
  "state-machine form, then Rollup": Object.fromEntries(
    ["catch-scope", "strict-in-class-heads", "strict-writes-in-class-heads"].map((name) => [
      `lowering-${name}.js`,
      "Rollup drops an inner `use strict`, as it takes all code for strict",
    ]),
  ),
  "generator form, then lowered again": { "lowering-serialised-forms.js": "a text lacks the second run's helpers" },
};

// A program of several files is left to cases.test.mjs.
const cases = ["lowering", "machine"].flatMap((folder) => {
  const directory = join(import.meta.dirname, "../cases", folder);
  return readdirSync(directory).flatMap((file) => {
    const answer = join(directory, file.replace(/\.[cm]?js$/, ".out"));
    const name = `${folder}-${file}`;
    if (file.endsWith(".out") || !existsSync(answer) || !name.includes(process.env.CASES ?? "")) return [];
    const code = readText(directory, file);
    if (/^\/\/ unwait: |["']\.\//.test(code)) return [];
    return [{ name, code, expected: readText(answer) }];
  });
});

const directoryOf = (programs) => temporaryDirectory(Object.fromEntries(programs.map(({ name, code }) => [name, code])));

/** The programs lowered, without those that the form refuses. */
function lowered(programs, options) {
  const outputOf = lowerDirectory(directoryOf(programs), options);
  return programs.flatMap((program) => {
    const { path, refused, crashed, messages } = outputOf(program.name);
    assert.ok(!crashed, messages);
    return refused ? [] : [{ ...program, code: readText(path) }];
  });
}

async function after(tool, programs) {
  const changed = [];
  for (const program of programs) {
    const code = await tool(program.code, program.name.endsWith(".mjs")).catch(
      (error) => `throw ${JSON.stringify(String(error))}`,
    );
    changed.push({ ...program, code });
  }
  return changed;
}

async function resultsOf(programs, node) {
  const directory = directoryOf(programs);
  const files = programs.map(({ name, expected }) => ({ path: join(directory, name), expected }));
  return [...(await runPrograms(files, node)).values()];
}

async function describeResults(title, programs) {
  const results = await resultsOf(programs);
  describe(title, () => {
    it("takes most cases", () => assert.ok(programs.length >= cases.length * 0.6, `${programs.length} of ${cases.length}`));
    for (const [index, { name, expected }] of programs.entries()) {
      const { stdout, stderr } = results[index];
      const cause = EXCEPTIONS[title]?.[name];
      if (cause) it(`${name} fails: ${cause}`, () => assert.notEqual(stdout, expected, "it can leave EXCEPTIONS"));
      else it(name, () => assert.equal(stdout, expected, stderr || undefined));
    }
  });
}

// A case that a tool breaks by itself, say by renaming a function, says nothing about us.
for (const [name, tool] of Object.entries(tools)) {
  const results = await resultsOf(await after(tool, cases), newNode);
  const survivors = cases.filter(({ expected }, index) => results[index].stdout === expected);
  for (const [form, options] of Object.entries(forms)) {
    await describeResults(`${form} form, then ${name}`, await after(tool, lowered(survivors, options)));
  }
}

for (const [form, options] of Object.entries(forms)) {
  const twice = lowered(lowered(cases, options), ["--form", "state-machine", "--generators"]);
  await describeResults(`${form} form, then lowered again`, twice);
}
