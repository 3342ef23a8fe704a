// unwait: --helpers local
// Functions that carry their own helpers still stay in their blocks, and keep their looks.
var a = 'outer';
{ async function a(x, y) { return await 'inner'; } console.log(a.name, a.length, a[Symbol.toStringTag]); a().then(console.log); }
console.log(a);
class A { async m() { return super.toString === {}.toString; } async *#g() { yield 'private'; } g() { return this.#g(); } }
function make() { return{async m() { return 'object'; }} }
(async () => console.log(await new A().m(), (await new A().g().next()).value, await make().m()))();
