// A transfer locks both accounts.
class Account {
  #free = Promise.resolve();
  constructor(number) {
    this.number = number;
  }
  async lock() {
    const earlier = this.#free;
    let unlock;
    this.#free = new Promise((resolve) => (unlock = resolve));
    await earlier;
    return unlock;
  }
}

async function transfer(from, to) {
  const [first, second] = [from, to];
  const unlockFirst = await first.lock();
  const unlockSecond = await second.lock();
  console.log(`from ${from.number} to ${to.number}`);
  unlockSecond();
  unlockFirst();
}

const [one, two] = [new Account(1), new Account(2)];
transfer(one, two);
transfer(two, one);
