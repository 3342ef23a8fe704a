// An object under construction keeps its order, accessors and prototype across await.
const base = { hello() { return "hello " + this.who; } };
(async () => {
  const who = "you";
  const made = { __proto__: await base, first: 1, [await "second"]: await 2, who,
    get [await "third"]() { return this.second + 1; }, async hello() { await 0; return super.hello() + "!"; } };
  console.log(Object.keys(made).join() + " " + made.third + " " + await made.hello());
})();
