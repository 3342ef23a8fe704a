// A class's heritage and keys are strict code, even in a sloppy function that suspends in them.
const frozen = Object.freeze({ a: 0 });
const runs = {
  undeclared: async () => class { [leaked = 1]() {} [await 0]() {} },
  heritage: async () => class extends (frozen.a = 1, await Object) {},
  update: async () => class { [frozen.a++]() {} [await 0]() {} },
  delete: async () => class { [(delete frozen[await "a"], await 0)]() {} },
  compound: async () => class { [frozen.a += await 1]() {} },
  logical: async () => class { [frozen.a ||= await 1]() {} },
  pattern: async () => class { [[frozen.a = await 1] = []]() {} },
  shorthand: async () => class { [{ leaked } = await {}]() {} },
  fallback: async () => class { [{ leaked = 1 } = await {}]() {} },
  optional: async () => class { [delete frozen?.a]() {} [await 0]() {} },
  skipped: async (_, missing) => Object.keys(class { static [delete missing?.a.b] = 0; static [await "z"] = 0; }),
  operand: async () => class { [await (frozen.a = 1)]() {} },
  eval: async () => class { [eval("frozen.a = 1")]() {} [await 0]() {} },
  allowed: async function (n) { return Object.keys(class { static [n += await 1] = 0; static [this.k = arguments[0]] = 0; static [await "z"] = 0; }); },
  outside: async () => { class A { [await 0]() {} } frozen.a = 1; return "sloppy"; },
};
(async () => {
  for (const name in runs) console.log(name, await runs[name](1).then(String, (error) => error.name));
})();
