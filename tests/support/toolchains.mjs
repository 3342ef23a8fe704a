// The packages of tests/toolchains/package.json.
import { createRequire } from "node:module";
import { join } from "node:path";
import { root } from "./command.mjs";

export const toolchains = join(root, "tests/toolchains");

export const requireTool = createRequire(join(toolchains, "package.json"));
