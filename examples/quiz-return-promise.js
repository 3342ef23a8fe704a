// Returning a promise from an async function takes one tick longer than awaiting it first.
async function returns() {
  return Promise.resolve("return promise");
}

async function awaits() {
  return await Promise.resolve("return await promise");
}

returns().then(console.log);
awaits().then(console.log);
Promise.resolve()
  .then(() => console.log("tick 1"))
  .then(() => console.log("tick 2"))
  .then(() => console.log("tick 3"));
