// A hundred tasks at a time through Promise.all.
async function main() {
  var ids = [];
  for (var id = 0; id < 100; id++) ids.push(id);
  var sum = 0;
  for (var round = 0; round < 20000; round++) {
    var results = await Promise.all(ids.map(async (id) => (await id) * 2));
    sum += results[round % 100];
  }
  return sum;
}

var start = Date.now();
main().then(function (checksum) {
  console.log(checksum, Date.now() - start);
});
