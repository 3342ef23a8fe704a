// A function that never awaits sees its parameters, whatever else its body declares under their names.
var object = {
  async plain(a, /* second */ b) { a += b; return [a, () => b++][0]; },
  async variable(a) { var a; return a; },
  async assigned(a) { var before = a; for (var a = 0; a < 2; a++); return before + a; },
  async pattern(a) { var before = a; var [a] = [2]; return before + a; },
  async declared(a) { return typeof a; function a() {} },
  async inBlock(a) { { function a() {} } return typeof a; },
  async inIf(a) { if (true) function a() {} return typeof a; },
  async same(same) { return same; },
  async closure(a) { return () => a++; },
};
var arrow = async (a) => { var a; return a; };
var bare = async a => a;
var calls = Object.keys(object).map((key) => object[key](1, 2));
Promise.all([arrow(3), bare(4)].concat(calls)).then((results) => {
  var counter = results.pop();
  console.log(results.join(), counter(), counter());
});
