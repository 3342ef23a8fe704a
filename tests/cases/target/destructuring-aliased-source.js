// A pattern keeps its source, even if `arguments` changes the parameter that held it.
function second(source) {
  var { a = (arguments[0] = { b: "new" }), b } = source;
  return b;
}
console.log(second({ b: "old" }));
