// A function or class in a block may have the name of the generator around it, and never be used.
"use strict";
function* outer() { { function outer() {} yield 1; } { class outer {} yield 2; } }
const named = async function () { { function named() {} await 0; } return "named"; };
function* top() { yield 3; class top {} }
console.log(...top());
console.log([...outer()].join(), outer() instanceof outer);
named().then(console.log);
