// Loaded before a program, this holds Node up at random, so that a few runs show many orders.
function stall() {
  const until = process.hrtime.bigint() + BigInt(Math.floor(Math.random() ** 2 * 4e6));
  if (Math.random() < 0.4) while (process.hrtime.bigint() < until);
}

for (const [owner, name] of [
  [global, "setTimeout"],
  [global, "setInterval"],
  [global, "setImmediate"],
  [console, "log"],
]) {
  const original = owner[name];
  owner[name] = (...args) => {
    stall();
    return original(...args);
  };
}

// The first line that is printed takes long enough to make every timer due.
process.stdout.write("");
