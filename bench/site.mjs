// examples/legacy-site, built with unwait and with @vitejs/plugin-legacy.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { listFiles, readText } from "../tests/support/command.mjs";
import { legacySite } from "../tests/support/toolchains.mjs";
import { measureCommand } from "./measure.mjs";
import { printTable, rounded, summaryRows } from "./table.mjs";

/** @param {boolean} withUnwait @param {import("./run.mjs").Settings} settings */
function measureBuild(withUnwait, { runs, clock }) {
  const site = legacySite();
  if (!withUnwait) {
    const config = readText(site, "vite.config.js")
      .replace('unwait from "unwait/plugin"', 'legacy from "@vitejs/plugin-legacy"')
      .replace("unwait.legacy(", "legacy(");
    writeFileSync(join(site, "vite.config.js"), config);
  }
  const dist = join(site, "dist");
  const vite = join(site, "node_modules/vite/bin/vite.js");
  const cost = measureCommand([process.execPath, vite, "build", site, "--configLoader", "native"], dist, runs);
  const downloads = listFiles(dist).filter((name) => /-legacy.*\.js$|\.(html|css)$/.test(name));
  const sizes = downloads.map((name) => gzipSync(readFileSync(join(dist, name)), { level: 9 }).length);
  return { time: cost[clock], bytes: sizes.reduce((sum, size) => sum + size) };
}

/** @param {import("./run.mjs").Settings} settings */
export function compareLegacySite(settings) {
  const [ours, theirs] = [true, false].map((withUnwait) => measureBuild(withUnwait, settings));
  printTable(
    `A legacy site: ${settings.clock} time of \`vite build\`, and what an old browser downloads, gzipped`,
    ["Build", "unwait, ms", "plugin-legacy, ms", "unwait, bytes", "plugin-legacy, bytes", "time", "size"],
    [
      ["legacy-site", rounded(ours.time), rounded(theirs.time), String(ours.bytes), String(theirs.bytes)],
      ...summaryRows(4, [[theirs.time / ours.time, theirs.bytes / ours.bytes]]),
    ],
  );
}
