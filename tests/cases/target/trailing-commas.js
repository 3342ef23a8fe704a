// Trailing commas add no argument and no parameter.
function count(a, b, /* last */) { return arguments.length; }
const arrow = (a, { b },) => a + b;
class Point { constructor(x, y,) { this.n = arguments.length; } sum(a,) { return a; } }
console.log([count(1,), count(1, 2, // why
), count.length, arrow(1, { b: 2 },), new Point(1,).n, new Point(...[1, 2],).sum(3,), count?.(1,), count((1, 2),)].join());
