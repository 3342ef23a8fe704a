// A spread call evaluates callee, then arguments in order, and passes the right this.
const log = [], note = (text, v) => (log.push(text), v);
const holder = { get method() { return note("method", function () { return [this === holder, ...arguments].join(""); }); } };
console.log(note("holder", holder)[note("key", "method")](note("a", 1), ...note("b", [2, 3]), note("c", 4)) + " " + log.join());
function plain() { "use strict"; return typeof this + arguments.length; }
console.log([plain(...[]), plain(...[, ,]), (0, holder.method)(..."ab"), (holder.method)(...[1]), (() => plain)()(...[1])].join());
function forward() { return plain(...arguments) + plain(0, ...arguments); }
console.log(forward(1, 2));
for (const bad of [null, undefined, 1, {}, { length: 1 }]) try { plain(...bad); console.log("spread"); } catch (e) { console.log(e.name); }
