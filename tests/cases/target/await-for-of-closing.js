// A for-of that suspends closes its generator on a rejection, a break and a return, innermost first.
const log = [];
function* source(name) { try { yield 1; yield 2; } finally { log.push("close " + name); } }
async function rejects() { for (const a of source("outer")) for (const b of source("inner")) await Promise.reject("no"); }
async function breaks() { for (const a of source("break")) { await a; break; } log.push("after"); }
async function returns() { for (const a of source("return")) try { return await a; } finally { log.push("finally"); } }
rejects().catch(e => log.push(e)).then(breaks).then(returns).then(v => console.log(log.join() + " " + v));
