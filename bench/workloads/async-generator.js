// One async generator feeding another, read by `for await`.
async function* count(limit) {
  for (var i = 0; i < limit; i++) yield i;
}

async function* doubled(numbers) {
  for await (var n of numbers) yield n * 2;
}

async function main() {
  var sum = 0;
  for await (var n of doubled(count(1000000))) sum = (sum + n) % 1000003;
  return sum;
}

var start = Date.now();
main().then(function (checksum) {
  console.log(checksum, Date.now() - start);
});
