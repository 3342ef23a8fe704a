// A logical or power assignment reads its target before await, and writes the object that it read.
let cache = { a: 0, b: null, c: 3 }, key = "a", n = 2;
const first = cache, swap = v => (cache = {}, key = "z", n = 100, v);
(async () => {
  cache[key] ||= await swap("or");
  cache = first; cache.b ??= await swap("nullish");
  cache = first; cache.c &&= await swap(first.c + 1);
  n = 2; n **= await swap(3);
  first.c **= await 2;
  first.a ??= await console.log("never");
  console.log(JSON.stringify([first, cache, n]));
})();
