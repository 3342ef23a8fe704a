// The current zone survives `await` and `for await`, which it does not with native async.
require("zone.js/node");

const where = (label) => console.log(label, Zone.current.name);
const sleep = () => new Promise((resolve) => setTimeout(resolve, 1));

async function* numbers() {
  yield 1;
  await sleep();
  where("in the generator");
  yield 2;
}

class Service {
  async load() {
    await sleep();
    where("in a method");
  }
}

async function work() {
  await null;
  where("after a value");
  await { then: (resolve) => Zone.root.run(() => setTimeout(resolve, 1)) };
  where("after a thenable");
  try {
    await Promise.reject(new Error("expected"));
  } catch {
    where("after a rejection");
  }
  await new Service().load();
  for await (const n of numbers()) where(`after item ${n}`);
  for await (const n of [sleep().then(() => 3)]) where(`after item ${n}`);
}

(async () => {
  for (const name of ["red", "blue"]) {
    await Zone.current.fork({ name }).run(work);
    where("outside");
  }
})();
