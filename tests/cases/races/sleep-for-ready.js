// A pause stands in for waiting until four files have been loaded.
const fs = require("fs/promises");
const { check, isMended, sleep } = require("./kit.cjs");

let isReady = false;
const names = ["kit.cjs", "lost-update.js", "stale-reply.js", "double-start.js"];
const loading = Promise.all(names.map((name) => fs.readFile(`${__dirname}/${name}`))).then(() => {
  isReady = true;
});

(isMended ? loading : sleep(20)).then(() => check(isReady));
