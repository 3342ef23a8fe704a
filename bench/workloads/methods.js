// Methods that use `this` and hold a lock with try/finally.
class Account {
  constructor() {
    this.balance = 0;
    this.locks = 0;
  }

  async lock() {
    this.locks++;
  }

  async deposit(amount) {
    await this.lock();
    try {
      this.balance += await amount;
      return this.balance;
    } finally {
      this.locks--;
    }
  }
}

async function main() {
  var account = new Account();
  for (var i = 0; i < 1500000; i++) await account.deposit(i & 15);
  return account.balance + account.locks;
}

var start = Date.now();
main().then(function (checksum) {
  console.log(checksum, Date.now() - start);
});
