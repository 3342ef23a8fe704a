// Strict code may repeat a key: every value runs, the last wins, and the first gives the place.
"use strict";
const log = [], a = "shorthand";
const object = { a: log.push(1), b: 2, "a": log.push(3), get b() { return "getter"; }, 1: "x", 1.0: "y", a, set c(v) {}, c: 4 };
console.log([object.a, object.b, object[1], object.c, log.join(""), Object.keys(object).filter(isNaN).join("")].join());
const pair = { get v() { return 1; }, set v(x) { log.push(x); }, get v() { return 2; } };
pair.v = "set";
console.log(pair.v + log.pop());
