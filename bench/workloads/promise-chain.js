// Chains of `then` whose callbacks are plain and async by turns.
function increment(n) {
  return n + 1;
}

async function double(n) {
  return (n * 2) % 1000003;
}

async function main() {
  var value = 0;
  for (var round = 0; round < 30000; round++) {
    var chain = Promise.resolve(value);
    for (var i = 0; i < 50; i++) chain = chain.then(increment).then(double);
    value = await chain;
  }
  return value;
}

var start = Date.now();
main().then(function (checksum) {
  console.log(checksum, Date.now() - start);
});
