// The packages of tests/toolchains/package.json.
import { cpSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { root, temporaryDirectory } from "./command.mjs";

export const toolchains = join(root, "tests/toolchains");

export const requireTool = createRequire(join(toolchains, "package.json"));

/** A directory with these files, in which the toolchains and unwait are installed. */
export function project(files) {
  const directory = temporaryDirectory({ "package.json": "{}", ...files });
  const [from, to] = [toolchains, directory].map((path) => join(path, "node_modules"));
  mkdirSync(to, { recursive: true });
  for (const name of readdirSync(from)) symlinkSync(join(from, name), join(to, name));
  symlinkSync(root, join(to, "unwait"));
  return directory;
}

/** A copy of examples/legacy-site, with its dependencies. */
export function legacySite() {
  const directory = project({});
  const filter = (path) => !/legacy-site.(node_modules|dist)$/.test(path);
  cpSync(join(root, "examples/legacy-site"), directory, { recursive: true, filter });
  return directory;
}

export async function buildWithVite(directory, settings) {
  const warnings = [];
  const { build, createLogger } = await import(requireTool.resolve("vite"));
  await build({
    root: directory,
    configFile: false,
    logLevel: "warn",
    customLogger: { ...createLogger("silent"), warn: (message) => warnings.push(message) },
    ...settings,
  });
  // Rolldown also warns when the machine is busy.
  return { dist: join(directory, "dist"), warnings: warnings.filter((text) => !/PLUGIN_TIMINGS/.test(text)) };
}
