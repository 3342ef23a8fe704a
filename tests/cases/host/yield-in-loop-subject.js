// What `for (x of await xs)` is in a file that was lowered earlier.
function* inner() {
  return yield "delegated";
}
function* rows() {
  for (const x of yield "plain") console.log(x);
  for (const [x = yield "default"] of [[0], []]) console.log(x);
  outer: for (const [a, b] of (yield "labelled").entries()) {
    for (var c of yield* inner()) console.log(c);
    console.log(a, b);
    continue outer;
  }
  for (let d of yield "declared again") {
    let d = "inner";
    console.log(d);
  }
}
const generator = rows();
for (let step; !(step = generator.next([1, 2])).done; ) console.log(step.value);
