// Whoever finds no connection opens one, though another may be opening.
const { check, isMended, sleep } = require("./kit.cjs");

let connection, opened = 0;
async function open() {
  opened++;
  await sleep(Math.random() * 200);
  return {};
}
async function query() {
  if (isMended) await (connection ??= open());
  else if (!connection) connection = await open();
}

Promise.all([query(), sleep(198).then(query)]).then(() => check(opened === 1));
