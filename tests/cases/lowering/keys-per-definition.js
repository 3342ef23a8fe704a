// Each evaluation of a class or object keeps its own computed keys, which name its async functions.
const names = (classes) => classes.map((Each) => Object.values(new Each()).map((f) => f.name)).join(" ");
const keys = ["a", "b"];
let made = [];
function report(label) { console.log(label, names(made)); made = []; }
var k, i;
for (k of keys) made.push(class { [k] = async () => {} })
report("body");
for (k of keys) { class A { [k] = async function () {}; [k + 2] = class { async m() {} } } made.push(A); }
report("declaration");
for (i = 0; i < 2; made.push(class { [keys[i++]] = async () => {} }));
report("update");
i = 0; while (i < 2 && made.push(class { [keys[i++]] = async () => {} }));
report("test");
i = 0; do made.push(class { [keys[i]] = async () => {} }); while (++i < 2)
report("do");
for (var { key, Made = class { [key] = async () => {} } } of [{ key: "a" }, { key: "b" }]) made.push(Made);
console.log(Made.name);
report("target");
function byDefault(key, Default = class { [key] = async () => {} }) { return Default; }
made = keys.map((key) => byDefault(key));
console.log(made[0].name);
report("parameter");
class Holder { static next = 0; ["In" + "ner"] = class { [keys[Holder.next++]] = async () => {} } }
made = [new Holder().Inner, new Holder().Inner];
console.log(made[0].name);
report("field");
function again(n, o = { async ["m" + n]() { return super.x; }, inner: n && again(n - 1) }) { return o; }
console.log(again(1).m1() instanceof Promise);
(async () => {
  for (k of keys) made.push(class { [await k] = async () => {} });
  report("await");
  for await (k of keys)made.push(class { [k] = async () => {} });
  report("for await");
})();
