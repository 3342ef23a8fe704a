// One function that awaits in a loop: a plain value, then a settled promise.
async function main() {
  var settled = Promise.resolve(1);
  var sum = 0;
  for (var i = 0; i < 5000000; i++) {
    sum += await (i & 7);
    sum += await settled;
  }
  return sum;
}

var start = Date.now();
main().then(function (checksum) {
  console.log(checksum, Date.now() - start);
});
