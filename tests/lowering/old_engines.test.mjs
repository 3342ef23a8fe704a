// Lowered programs on real old engines.
import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, it } from "node:test";
import { temporaryDirectory, unwait } from "../support/command.mjs";
import { engines, runOn } from "../support/engines.mjs";
import { features } from "../support/features.mjs";

const scripts = temporaryDirectory(
  Object.fromEntries(features.map(({ script }, index) => [`${index}.js`, script])),
);

/** The features that `target` is held to have. @param {string} target */
function featuresOf(target) {
  const { stderr } = unwait(["check", scripts, "--target", target]);
  return features.filter((_, index) => !stderr.includes(`/${index}.js:`));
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
  });
}
