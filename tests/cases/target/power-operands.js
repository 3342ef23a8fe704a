// ** groups to the right, converts after both operands have run, and evaluates a target once.
const log = [], number = n => (log.push("make " + n), { valueOf() { log.push("use " + n); return n; } });
console.log([2 ** 3 ** 2, (-2) ** 2, 2 ** -1, -(2 ** 2), 2 * 3 ** 2, (1, 2) ** (3, 4), "3" ** "2"].join());
console.log(number(2) ** number(3) + " " + log.splice(0).join());
const cells = [2, 3]; let i = 0;
cells[i++] **= cells[i] **= 2;
console.log(cells.join() + " " + i);
function shadowed(Math) { return Math ** 2; }
console.log(String(shadowed(5)));
