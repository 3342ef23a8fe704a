// Two transfers take the locks of the same two accounts, in opposite order.
const { check, isMended, sleep } = require("./kit.cjs");

function account(number) {
  let last = Promise.resolve();
  async function lock() {
    const before = last;
    let release;
    last = new Promise((resolve) => (release = resolve));
    await before;
    return release;
  }
  return { number, lock };
}

async function transfer(from, to) {
  const [first, second] = isMended && from.number > to.number ? [to, from] : [from, to];
  await sleep(Math.random() * 1000);
  const releaseFirst = await first.lock();
  await sleep(5);
  const releaseSecond = await second.lock();
  releaseSecond();
  releaseFirst();
}

const [a, b] = [account(1), account(2)];
Promise.all([transfer(a, b), transfer(b, a)]).then(() => check(true));
