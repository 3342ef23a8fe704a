// Two tasks each make a directory unless it is there.
const fs = require("fs/promises");
const { check, isMended, scratch, sleep } = require("./kit.cjs");

const directory = `${scratch()}/logs`;
async function prepare() {
  if (isMended) await fs.mkdir(directory, { recursive: true });
  else await fs.access(directory).catch(() => fs.mkdir(directory));
}

Promise.all([prepare(), sleep(10).then(prepare)]).then(() => check(true), () => check(false));
