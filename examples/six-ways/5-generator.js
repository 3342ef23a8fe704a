// Boil water, then steep tea: a generator yields each promise, and a driver sends back its value.
const { setTimeout: later } = require("node:timers/promises");

function* makeTea() {
  const water = yield later(100, "hot water");
  const tea = yield later(100, `tea made with ${water}`);
  console.log(tea);
}

function drive(generator, value) {
  const result = generator.next(value);
  if (!result.done) result.value.then((next) => drive(generator, next));
}

drive(makeTea());
