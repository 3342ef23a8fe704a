// Many tasks that each sleep again and again.
function sleep(ms) {
  return new Promise(function (resolve) {
    setTimeout(resolve, ms);
  });
}

async function poll(times) {
  var wakes = 0;
  for (; wakes < times; wakes++) await sleep(1);
  return wakes;
}

async function main() {
  var tasks = [];
  for (var i = 0; i < 4000; i++) tasks.push(poll(100));
  var sum = 0;
  for (var wakes of await Promise.all(tasks)) sum += wakes;
  return sum;
}

var start = Date.now();
main().then(function (checksum) {
  console.log(checksum, Date.now() - start);
});
