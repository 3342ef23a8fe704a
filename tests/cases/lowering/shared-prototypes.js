// Async functions share one prototype chain, and so do async generator objects.
const proto = Object.getPrototypeOf, AsyncFunction = (async () => {}).constructor;
async function* g() {}
console.log(async function () {} instanceof AsyncFunction, g instanceof AsyncFunction, AsyncFunction.length);
console.log(proto(AsyncFunction.prototype) === Function.prototype, Object.prototype.toString.call(async () => {}));
console.log(proto(g()) === g.prototype, proto(g.prototype) === proto(g).prototype, String(g()), Object.keys(g()).length);
console.log(Object.getOwnPropertyNames(proto(g.prototype)).sort().join(), g().next.length, g().return.name);
g.prototype.extra = 'inherited';
console.log(g().extra, (async () => {}).bind(null)[Symbol.toStringTag]);
g.prototype = null;
console.log(String(g()));
g().next.call({}).catch(e => console.log(e.name));
