// Binary, octal and separated numbers keep their values as receivers and as keys.
console.log([0b101.toString(), 0O17.toFixed(1), 1_000..toFixed(), 0xF_F, 1_0.0_1e1_0, .0_1].join());
console.log([0B11, 0o777, 0b11111111111111111111111111111111111111111111111111111111, 0o7_7, 1_2e-1_0].join());
const object = { 0b11: "a", 0o10: "b", 1_1: "c", 0b100() { return "d"; } }, { 0b11: three } = object;
console.log(Object.keys(object).sort().join() + " " + three + object[4]());
