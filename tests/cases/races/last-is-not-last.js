// Six files are read at once, and the callback of the last takes the others for done.
const fs = require("fs");
const { check, isMended } = require("./kit.cjs");

const names = ["kit.cjs", "lost-update.js", "stale-reply.js", "double-start.js", "half-written.js", "stale-cache.js"];
const texts = [];
let left = names.length;
names.forEach((name, index) => {
  fs.readFile(`${__dirname}/${name}`, "utf8", (error, text) => {
    texts[index] = text;
    if (isMended ? --left === 0 : index === names.length - 1) check(names.every((_, i) => texts[i]));
  });
});
