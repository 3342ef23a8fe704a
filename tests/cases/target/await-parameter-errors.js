// A fault in an async function's parameters rejects; in an async generator's it throws at the call.
const pattern = async ({ a }, [b] = [a], ...more) => a + b + more.length;
async function early(x = y, y) {}
async function* stream({ size }) { yield size; }
const outcome = p => p.then(v => "value " + v, e => "rejects " + e.name);
let thrown;
try { stream(null); } catch (e) { thrown = e.name; }
Promise.all([pattern({ a: 1 }), pattern(), pattern({ a: 1 }, null), early()].map(outcome))
  .then(all => console.log(all.join() + " " + thrown + " " + pattern.length + early.length + stream.length));
