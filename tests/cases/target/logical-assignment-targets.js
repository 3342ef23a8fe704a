// A logical assignment that short-circuits runs no setter, and one that does not gives its right side.
const log = [];
const watched = { raw: 0, get v() { log.push("get"); return this.raw; }, set v(x) { log.push("set " + x); this.raw = "stored"; } };
log.push(watched.v &&= 1, watched.v ??= 2, watched.v ||= 3, watched["v"] ||= 4, (watched.v) &&= 5);
let a, b = null, c = 0;
a ??= b ??= c ||= 6;
const made = [], fresh = () => made[made.push({}) - 1];
fresh().list ??= [];
(fresh()[made.length] ||= []).push(1);
console.log(log.join() + " " + [a, b, c].join() + " " + JSON.stringify(made));
