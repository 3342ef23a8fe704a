// Boil water, then steep tea: `await` is that `yield`, with the driver built in.
const { setTimeout: later } = require("node:timers/promises");

async function makeTea() {
  const water = await later(100, "hot water");
  const tea = await later(100, `tea made with ${water}`);
  console.log(tea);
}

makeTea();
