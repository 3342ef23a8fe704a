// A generator that is closed in the middle of a pattern closes the pattern's iterator.
const log = [];
function* source() { try { yield undefined; yield 2; yield 3; } finally { log.push("closed"); } }
function* take() { const [a = yield "default", b] = source(); log.push(a + b); const target = {}; [target[yield "key"]] = source(); }
let it = take();
log.push(it.next().value, it.return("early").value);
it = take();
log.push(it.next().value, it.next(5).value);
try { it.throw("thrown"); } catch (e) { log.push(e); }
console.log(log.join());
