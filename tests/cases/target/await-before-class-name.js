// A closure in a head that awaits still means the class by its name.
const mixin = async (self) => class { self() { return self(); } };
(async () => {
  const made = [];
  for (const key of ["a", "b"]) {
    class Made extends (await mixin(() => Made)) { [await key] = key; }
    made.push(new Made());
  }
  console.log(made.map((each) => (each.self() === each.constructor) + Object.keys(each).join()).join());
})();
