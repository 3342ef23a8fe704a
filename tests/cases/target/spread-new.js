// new with a spread constructs functions, classes, bound functions and built-ins.
function Plain(a, b) { this.sum = a + b; }
class Modern { constructor(...all) { this.count = all.length; this.direct = new.target === Modern; } }
const space = { Plain, make: () => Plain }, args = [1, 2];
console.log([new Plain(...args).sum, new space.Plain(5, ...args).sum, new (space.make())(...args) instanceof Plain].join());
console.log(JSON.stringify(new Modern(...args, ...args)) + new (Plain.bind(null, 10))(...args).sum);
console.log([new Date(...[2020, 1, 3]).getDate(), new Array(...[3]).length, new RegExp(...["a", "g"]).global].join());
function Other() { return { other: true }; }
console.log(String(new Other(...args).other));
