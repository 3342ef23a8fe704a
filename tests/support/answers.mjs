// The case programs that the runtime can run, with their recorded answers.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { readText, root } from "./command.mjs";

/** An answer is NAME.out, or for the loop NAME.MODEL.out or NAME.MODEL.any.
 * @param {string} folder */
export function findAnswers(folder) {
  const directory = join(root, "tests/cases", folder);
  return readdirSync(directory).flatMap((file) => {
    const [, stem, model = "node"] = /^([^.]+)(?:\.(\w+))?\.(?:out|any)$/.exec(file) ?? [];
    const path = [".js", ".mjs"].map((suffix) => join(directory, stem + suffix)).find(existsSync);
    if (!path) return [];
    const answer = readText(directory, file);
    const outcomes = file.endsWith(".any") ? answer.split(/^---\n/m) : [answer];
    return [{ name: `${folder}/${file}`, path, model, outcomes }];
  });
}
