// Two visits each read a counter from a file, and write it back.
const fs = require("fs/promises");
const { check, isMended, scratch, serial, sleep } = require("./kit.cjs");

const file = `${scratch()}/count`;
const guarded = isMended ? serial() : (task) => task();
const visit = () =>
  guarded(async () => fs.writeFile(file, String(Number(await fs.readFile(file, "utf8")) + 1)));

async function main() {
  await fs.writeFile(file, "0");
  await Promise.all([visit(), sleep(10).then(visit)]);
  check((await fs.readFile(file, "utf8")) === "2");
}
main();
