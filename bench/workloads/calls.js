// Calls of small async functions: a declaration, an expression and an arrow.
async function add(a, b) {
  return a + b;
}

var increment = async function (n) {
  return await add(n, 1);
};

var wrap = async (n) => n % 1000003;

async function main() {
  var sum = 0;
  for (var i = 0; i < 1000000; i++) sum = await wrap(await increment(sum + i));
  return sum;
}

var start = Date.now();
main().then(function (checksum) {
  console.log(checksum, Date.now() - start);
});
