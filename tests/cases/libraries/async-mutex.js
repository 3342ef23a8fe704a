const { Mutex, Semaphore, withTimeout, E_TIMEOUT } = require("async-mutex");

async function main() {
  const mutex = new Mutex();
  const turn = (name) =>
    mutex.runExclusive(async () => {
      console.log(name, "in");
      await null;
      console.log(name, "out");
    });
  await Promise.all([turn("a"), turn("b")]);
  const semaphore = new Semaphore(1);
  const [, release] = await semaphore.acquire();
  await withTimeout(semaphore, 5).acquire().catch((error) => console.log(error === E_TIMEOUT));
  release();
}
main();
