// npm runs this to pack the package and to install it from git or a folder, which need a build. It
// also runs it after `npm ci` or `npm install` in the checkout itself, which do not.
import { spawnSync } from "node:child_process";
import { realpathSync } from "node:fs";
import { dirname } from "node:path";

const root = dirname(import.meta.dirname);
const { npm_command: command = "", npm_config_local_prefix: project } = process.env;
const isForOthers = ["pack", "publish"].includes(command);
const isOwnInstall =
  !isForOthers && command !== "link" && project && realpathSync(project) === root;

if (!isOwnInstall) {
  // The settings of the outer npm, such as --global, must not reach the one that set-up may run.
  const isOuterSetting = (/** @type {string} */ name) =>
    /^npm_config_(global|location|prefix|local_prefix|omit|dry_run|json)$/i.test(name);
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !isOuterSetting(name)),
  );
  // Standard output is npm's: it prints the tarball's name there.
  const { status, error } = spawnSync("make", isForOthers ? ["package"] : ["all"], { cwd: root, env, stdio: ["ignore", 2, 2] });
  if (error) console.error(`unwait is built with make: ${error.message}`);
  process.exit(status ?? 1);
}
