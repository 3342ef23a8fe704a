// What comes before an `await` runs at once; what follows it waits its turn among the microtasks.
async function inner() {
  console.log("3 inner");
}

async function outer() {
  console.log("2 outer, before await");
  await inner();
  console.log("6 outer, after await");
}

console.log("1 script starts");
setTimeout(() => console.log("8 timer"), 0);
outer();
new Promise((resolve) => {
  console.log("4 executor");
  resolve();
}).then(() => console.log("7 then"));
console.log("5 script ends");
