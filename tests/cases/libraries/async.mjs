// The library tells async functions from those with a callback by their Symbol.toStringTag, and
// autoInject reads the names of their parameters from their text.
import async from "async";

async function main() {
  console.log(await async.mapLimit([1, 2, 3], 2, async (n) => n * 2));
  console.log(await async.waterfall([(done) => setImmediate(done, null, "a"), async (a) => `${a}b`]));
  console.log(await async.autoInject({ one: async () => 1, two: async (one) => one + 1 }));
  const queue = async.queue(async (task) => console.log("task", task), 2);
  queue.push([1, 2, 3]);
  await queue.drain();
}
main();
