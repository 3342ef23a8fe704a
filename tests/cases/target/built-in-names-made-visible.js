// A variable that leaves its block, or a name written on a function, hides no built-in from lowered code.
(function () {
  const two = 2;
  { const Math = 1, Object = 2, RegExp = 3; class TypeError {} console.log(typeof TypeError + Math + Object + RegExp); }
  for (const Symbol of [1]) console.log("turn " + Symbol);
  console.log(JSON.stringify([two ** 3, { ...{ a: 1 } }, [..."ab"]]));
  try { two = 3; } catch (error) { console.log(error.name); }
  const kinds = {
    Math(x) { return x ** 2; },
    nested: { Math: (x) => x ** 3 },
    classes: { Math: class { of(x) { return x ** 4; } } },
  };
  console.log([kinds.Math(2), kinds.nested.Math(2), new kinds.classes.Math().of(2)].join());
})();
