// A build step: `embed.mjs OUT.c` fills page.html with each page's body, styles and scripts, and
// writes it as a Page (../views/page.h), cut where its data goes.
import { readFileSync, writeFileSync } from "node:fs";

const DATA = '<script id="data" type="application/json">';

/** @param {string} name */
const read = (name) => readFileSync(new URL(name, import.meta.url), "utf8");

/** A module with those that it imports before it, each once and all in one scope.
 * @param {string} name @param {Set<string>} taken @returns {string} */
function bundle(name, taken = new Set()) {
  if (taken.has(name)) return "";
  taken.add(name);
  return read(name)
    .replace(/^import \{[^}]*\} from "(.*)";\n/gm, (_, imported) => bundle(imported, taken))
    .replace(/^export /gm, "");
}

/** @param {string} text */
function cString(text) {
  const escaped = Array.from(Buffer.from(text), (byte) => `\\${byte.toString(8)}`);
  return `"${escaped.join("")}"`;
}

/** @param {string} name */
function definition(name) {
  const page = read("page.html")
    .replaceAll("{{name}}", name)
    .replace("{{body}}", () => read(`${name}.html`))
    .replace(/<link rel="stylesheet" href="(.*)" \/>/g, (_, file) => `<style>${read(file)}</style>`)
    .replace(/(<script type="module") src="(.*)">/g, (_, tag, file) => `${tag}>${bundle(file)}`);
  const [before, after] = page.split(DATA);
  return `const Page ${name.toUpperCase()}_PAGE = {${cString(before + DATA)}, ${cString(after)}};\n`;
}

writeFileSync(process.argv[2], `#include "views/page.h"\n${definition("inspect")}${definition("trace")}`);
