// For the build: makes one file of a page's body, styles and scripts, and the libraries they import.
import { buildSync } from "esbuild";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";

/** @param {string} name */
const beside = (name) => fileURLToPath(new URL(name, import.meta.url));

/** The folders of the npm packages that have been bundled so far. @type {Set<string>} */
export const bundledPackages = new Set();

/** @param {string} entry a script or a style sheet @param {import("esbuild").BuildOptions} [options] */
export function bundle(entry, options) {
  const { outputFiles, metafile } = buildSync({
    entryPoints: [entry],
    absWorkingDir: beside("../../.."),
    bundle: true,
    minify: true,
    format: "esm",
    ...options,
    write: false,
    metafile: true,
  });
  for (const path of Object.keys(metafile.inputs)) {
    const folder = path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/);
    if (folder) bundledPackages.add(folder[0]);
  }
  return outputFiles[0].text;
}

/** Fills page.html from STEM.html, STEM.css and STEM.js.
 * @param {string} stem @param {string} [policy] what follows `script-src` in the Content-Security-Policy */
export function assemble(stem, policy = "") {
  /** @type {Record<string, string>} */
  const parts = {
    name: basename(stem),
    policy,
    style: bundle(beside("page.css")) + bundle(`${stem}.css`),
    body: readFileSync(`${stem}.html`, "utf8"),
    // esbuild escapes `</script`, but `<!--` also changes how the element is read.
    script: bundle(`${stem}.js`).replaceAll("<!--", "\\x3c!--"),
  };
  return readFileSync(beside("page.html"), "utf8").replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]);
}

/** The text before a page's data, and the text after. @param {string} page */
export function splitAtData(page) {
  const tag = '<script id="data" type="application/json">';
  const at = page.indexOf(tag) + tag.length;
  return [page.slice(0, at), page.slice(at)];
}
