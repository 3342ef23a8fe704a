// Every queue at once, for `unwait trace`.
function sleep(ms) {
  return new Promise((wake) => setTimeout(wake, ms));
}

async function make(dish, ms) {
  console.log("start", dish);
  await sleep(ms);
  console.log(dish, "is ready");
}

make("toast", 200);
make("tea", 100);
setImmediate(() => console.log("immediate"));
Promise.resolve().then(() => console.log("microtask"));
process.nextTick(() => console.log("tick"));
console.log("the script ends");
