// A method that uses super has its tag though a spread follows, and a function that replaces it has not.
function tag(fn) { return Object.prototype.toString.call(fn).slice(8, -1); }
function plain() {}
var base = { x: 1 };
var kept = { __proto__: base, async m() { return super.x; }, *g() { yield super.x; }, async *a() { yield super.x; }, ...null };
console.log(tag(kept.m), tag(kept.g), tag(kept.a), kept.g().next().value);
var source = { get m() { console.log('read once'); return plain; } };
var replaced = { async m() { return super.x; }, async n() { return super.x; }, ...source, async o() { return super.x; }, ...0 ?? source };
console.log(tag(replaced.m), tag(replaced.n), tag(replaced.o), tag(plain), Object.keys(replaced).join());
var again = { async m() { return super.x; }, ...source, async m() { return super.y; } };
console.log(tag(again.m), tag(plain));
var key = 'k';
var computed = { async [key]() { return super.x; }, ...{ k: plain }, async toString() { return super.x; }, ...{} };
console.log(tag(computed.k), tag(computed.toString));
async function late(from) {
  var object = { __proto__: base, async m() { return super.x; }, async n() { return super.x; }, ...await from, last: await 2 };
  console.log(tag(object.m), tag(object.n), tag(plain), await object.n(), object.last);
}
late(source);
