// The reply to an earlier query comes after that to a later one, and replaces it.
const { check, isMended, sleep } = require("./kit.cjs");

let shown, newest;
async function search(query) {
  newest = query;
  await sleep(50 + Math.random() * 250);
  if (!isMended || query === newest) shown = query;
}

Promise.all([search("c"), sleep(235).then(() => search("cat"))]).then(() => check(shown === "cat"));
