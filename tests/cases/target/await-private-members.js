// Private fields, methods and accessors work around await, with the old value read first.
class Account {
  #total = 1; #spare; static #made = 0;
  get #shown() { return "$" + this.#total; }
  async #fetch(n) { await 0; this.#total += 100; return n; }
  static async #count() { return ++this.#made; }
  async run() {
    this.#total += await this.#fetch(2);
    this.#spare ??= await this.#fetch("spare");
    [this.#total = await 9] = [];
    return [this.#shown, this.#spare, #total in await this, (await this)?.#total, await Account.#count()].join();
  }
}
new Account().run().then(text => console.log(text));
