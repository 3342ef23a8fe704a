// Exits 0 if DIR/node_modules holds what DIR/package-lock.json asks for: npm-is-satisfied.mjs DIR
//
// `npm ls` would take a second to say the same, on every `make`.
import { readFileSync } from "node:fs";
import { join } from "node:path";

/** @param {string[]} parts */
function readJson(...parts) {
  try {
    return JSON.parse(readFileSync(join(process.argv[2], ...parts), "utf8"));
  } catch {
    process.exit(1);
  }
}

for (const [path, { version, optional }] of Object.entries(
  readJson("package-lock.json").packages,
)) {
  if (path && !optional && readJson(path, "package.json").version !== version) process.exit(1);
}
