// Replacing Promise.prototype.then or Promise.resolve does not affect await.
const realThen = Promise.prototype.then, realResolve = Promise.resolve;
let calls = 0;
Promise.prototype.then = function (...args) { calls++; return realThen.apply(this, args); };
Promise.resolve = function (value) { calls += 100; return realResolve.call(this, value); };
(async () => { await 1; await new Promise(r => r()); for await (const v of (async function* () { yield 1; })()); console.log(calls); })();
