// A shorthand follows its variable when that is renamed, and a method's name binds nothing.
const value = "outer", get = 1, set = 2, async = 3, results = [];
function size() { return "function"; }
{ const value = "block"; results.push({ value }); }
for (let value = 0; value < 2; value++) results.push({ value, read() { return value; } });
const object = { get, set, async, value, size() { return size(); }, delete() { return "keyword"; }, "a b"() { return 1; }, 5() { return 5; } };
console.log(JSON.stringify([results, results[1].read(), object, object.size(), object.delete(), object["a b"](), object[5]()]));
function args() { return (() => ({ arguments }))().arguments[0]; }
console.log(args("first"));
