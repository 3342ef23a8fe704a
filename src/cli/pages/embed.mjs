// A build step: `embed.mjs OUT.c` writes each page as a Page (../views/page.h).
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { assemble, splitAtData } from "./assemble.mjs";

/** @param {string} text */
function cString(text) {
  const escaped = Array.from(Buffer.from(text), (byte) => `\\${byte.toString(8)}`);
  return `"${escaped.join("")}"`;
}

/** @param {string} name */
function definition(name) {
  const halves = splitAtData(assemble(join(import.meta.dirname, name)));
  return `const Page ${name.toUpperCase()}_PAGE = {${halves.map(cString).join(", ")}};\n`;
}

writeFileSync(process.argv[2], `#include "views/page.h"\n${definition("inspect")}${definition("trace")}`);
