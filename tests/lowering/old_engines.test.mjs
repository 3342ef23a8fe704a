// Lowered programs on real old engines.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { lowerDirectory, readText, root, temporaryDirectory, unwait } from "../support/command.mjs";
import { engines, runEach, runOn } from "../support/engines.mjs";
import { features } from "../support/features.mjs";

const scripts = temporaryDirectory(
  Object.fromEntries(features.map(({ script }, index) => [`${index}.js`, script])),
);

/** The features that `target` is held to have. @param {string} target */
function featuresOf(target) {
  const { stderr } = unwait(["check", scripts, "--target", target]);
  return features.filter((_, index) => !stderr.includes(`/${index}.js:`));
}

const directory = join(root, "tests/cases/target");
const cases = readdirSync(directory).flatMap((file) => /^(.*)\.js$/.exec(file)?.[1] ?? []);

const limits = new Set(
  readText(root, "tests/engines/limits.txt")
    .split("\n")
    .filter((line) => !line.startsWith("#"))
    .flatMap((line) => {
      const [program, ...setUps] = line.split(/ +/);
      return setUps.map((setUp) => `${program} ${setUp}`);
    }),
);

/** @param {string} setUp @param {import("../support/engines.mjs").Engine} engine @param {boolean} polyfills */
function describeCases(setUp, engine, polyfills) {
  describe(setUp, async () => {
    const lookUp = lowerDirectory(directory, ["--target", engine.target]);
    const scripts = cases.map((program) => readText(lookUp(`${program}.js`).path));
    const outputs = await runEach(engine, scripts, { polyfills });
    for (const [index, program] of cases.entries()) {
      it(program, () => {
        const expected = readText(directory, `${program}.out`);
        if (!limits.has(`${program} ${setUp}`)) assert.equal(outputs[index], expected);
        else assert.notEqual(outputs[index], expected, "it passes, so it can leave limits.txt");
      });
    }
  });
}

for (const [name, engine] of Object.entries(engines)) {
  describe(`${name} as ${engine.target}`, { skip: engine.skip }, () => {
    it("has all that the table says it has", async () => {
      const claimed = JSON.stringify(featuresOf(engine.target)).replaceAll("\u2028", "\\u2028");
      const probe = `${claimed}.forEach(function (feature) {
        try { if (Function("var ok;" + feature.script + "return ok;")()) return; } catch (error) {}
        console.log(feature.title);
      });
      console.log("done");`;
      const result = await runOn(engine, join(temporaryDirectory({ "a.js": probe }), "a.js"));
      assert.equal(result.stdout, "done\n", result.stdout + result.stderr);
    });

    if (!engine.isNode) describeCases(name, engine, false);
    // The whole of core-js does not load on these two.
    if (name !== "mujs" && name !== "rhino") describeCases(`${name}+core-js`, engine, true);
  });
}
