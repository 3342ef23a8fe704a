// The listener is added after an `await`, by which time the event may be over.
const { EventEmitter, once } = require("events");
const { check, isMended, sleep } = require("./kit.cjs");

const worker = new EventEmitter();
setTimeout(() => worker.emit("ready"), 190 + Math.random() * 200);

async function main() {
  const early = isMended && once(worker, "ready");
  await sleep(Math.random() * 200);
  check(await Promise.race([early || once(worker, "ready"), sleep(1000)]));
}
main();
