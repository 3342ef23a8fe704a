// A function at the top of a body with `using` is still a variable of the whole function.
function aliased(a, b) {
  using r = null;
  function a() { return a; }
  const first = typeof arguments[0];
  const kept = a;
  a = 2;
  return [first, arguments[0], kept.name, kept()].join();
}
console.log(aliased(1, 2));
async function twice(g) {
  await using r = null;
  const seen = [f(), f.name, await g(), g.name, arguments[0] === g];
  function f() { return "first"; }
  label: function f() { return "last"; }
  async function g() { return await "g"; }
  var f = 1;
  return seen.concat(f).join();
}
twice(0).then(console.log);
function escaping() {
  using r = null;
  function f() { return "top"; }
  const before = f();
  { function f() { return "block"; } }
  return before + f();
}
console.log(escaping());
function evaluated(code) {
  using r = null;
  function f() {}
  eval(code);
  return f;
}
console.log(evaluated("var f = 3"));
