// The parameters of a function that is sent as text cannot see the helpers in its body.
const page = { evaluate: (f) => new Function(`return (${f})()`)() };
Promise.all([
  page.evaluate(function (f = async () => await 1) { return f().then((v) => f.name + v); }),
  page.evaluate(({ make = () => async () => await 2 } = {}) => make()().then((v) => make.name + v)),
  page.evaluate(function ({ [(async () => {})().constructor.name]: v } = { Promise: 3 }) { return v; }),
  page.evaluate((C = class { static n = 4; async m() { return await C.n; } }) => new C().m().then((v) => C.name + v)),
  page.evaluate(async (f = async () => await 5) => await f()),
]).then((values) => console.log(values.join()));
