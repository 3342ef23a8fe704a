// Transpile time and peak memory beside the peers', one thread each.
import { join } from "node:path";
import { binary, listFiles, temporaryDirectory, unwait } from "../tests/support/command.mjs";
import { measureCommand, measurePeer, mustRun } from "./measure.mjs";
import { optionsFor } from "./peers.mjs";
import { printTable, rounded, summaryRows, times } from "./table.mjs";

/** @typedef {import("./inputs.mjs").Input} Input @typedef {import("./run.mjs").Settings} Settings */

/** @param {Input} input @param {string} form @param {string[]} peers @param {Settings} settings */
function measureInput({ name, directory }, form, peers, { runs }) {
  const scratch = temporaryDirectory();
  const [ours, output] = [join(scratch, "ours"), join(scratch, "output")];
  const options = [directory, ...optionsFor(form), "-j1"];
  const { status, stderr } = unwait([...options, "-d", ours, "--verbose"]);
  if (status !== 0) {
    console.log(`unwait refuses ${name}: ${/^.*: error: .*/m.exec(stderr) ?? "it crashed"}`);
    return undefined;
  }
  const sizes = [...stderr.matchAll(/; parsed (\d+) of (\d+) bytes$/gm)];
  const [parsed, bytes] = [1, 2].map((group) =>
    sizes.reduce((sum, size) => sum + Number(size[group]), 0),
  );
  const files = listFiles(ours).map((file) => (form === "typescript" ? file.replace(/js$/, "ts") : file));
  const result = {
    name,
    files: files.length,
    bytes,
    parsed,
    unwait: measureCommand([binary, ...options, "-d", output], output, runs),
    copy: measureCommand(["cp", "-r", "--reflink=never", ours, output], output, runs),
    peers: peers.map((peer) =>
      measurePeer({ form, peer, input: directory, files, output, runs }),
    ),
  };
  mustRun("rm", ["-rf", scratch]);
  return result;
}

/** @param {string} title @param {Input[]} inputs @param {string} form @param {string[]} peers @param {Settings} settings */
export function compareTranspilers(title, inputs, form, peers, settings) {
  const { clock } = settings;
  const results = inputs.flatMap((input) => measureInput(input, form, peers, settings) ?? []);
  if (!results.length) return;
  const refused = inputs.filter((input) => !results.some(({ name }) => name === input.name));
  const ratios = results.map(({ unwait, copy, peers }) =>
    [...peers, copy].map((cost) => cost[clock] / unwait[clock]),
  );
  const rows = results.map(({ name, files, bytes, parsed, unwait }, index) => [
    name,
    String(files),
    rounded(bytes / 1e6),
    `${rounded((100 * parsed) / bytes)}%`,
    rounded(unwait[clock]),
    ...ratios[index].map(times),
  ]);
  const header = ["Input", "Files", "MB", "Parsed", "unwait, ms", ...peers, "cp -r"];
  printTable(`${title}: ${clock} time of each tool over ours`, header, [
    ...rows,
    ...refused.map(({ name }) => [name, "", "", "", "refused"]),
    ...summaryRows(4, ratios),
  ]);
  const memory = results.map(({ name, unwait, peers }) => [
    name,
    ...[unwait, ...peers].map((cost) => rounded(cost.megabytes)),
  ]);
  printTable(`${title}: peak memory, MiB`, ["Input", "unwait", ...peers], memory);
  for (const result of results) {
    for (const [index, { refused }] of result.peers.entries()) {
      if (refused)
        console.log(
          `${peers[index]} refused ${refused} of ${result.files} files in ${result.name}.`,
        );
    }
  }
}
