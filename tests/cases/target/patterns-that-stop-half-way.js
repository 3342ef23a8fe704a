// What a pattern has assigned stays assigned when its iterator then throws.
const items = failing => ({ [Symbol.iterator]() {
  let count = 0;
  return { next() { if (failing === "next" && count) throw failing; return { value: ++count }; }, return() { throw "return"; } };
} });
function declared(failing) { try { var [a, b] = items(failing); } catch (error) { console.log(error, a, b); } }
function assigned(failing) { let a, b; try { [a, b] = items(failing); } finally { return console.log(a, b); } }
function again(failing, a) { try { var [a, b] = items(failing); } catch (error) { console.log(typeof b, a); } function b() {} }
function parameters(failing, a, b) { try { var [a, b] = items(failing); } catch (error) { console.log(a, b); } }
for (const failing of ["next", "return"]) for (const f of [declared, assigned, again, parameters]) f(failing);
