// using is a name unless a binding follows it on the same line.
var using = [1], x, of = [2];
async function main() {
  using
  x = await using[0];
  await using
  x += 1;
  for (using of of);
  console.log(x, using, await using in [0, 0, 0]);
}
main();
