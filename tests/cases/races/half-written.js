// A reader meets a file that its writer has emptied, and not yet filled.
const fs = require("fs/promises");
const { check, isMended, scratch } = require("./kit.cjs");

const file = `${scratch()}/settings.json`;
async function save(settings) {
  await fs.writeFile(isMended ? `${file}.new` : file, JSON.stringify(settings));
  if (isMended) await fs.rename(`${file}.new`, file);
}
const load = async () => JSON.parse(await fs.readFile(file, "utf8"));

save({ volume: 1 })
  .then(() => Promise.all([save({ volume: 2 }), load()]))
  .then(() => check(true), () => check(false));
