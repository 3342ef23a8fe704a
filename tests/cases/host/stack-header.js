// The first line of a stack is written when it is first read.
class V extends Error{constructor(m){super(m);this.name='V'}}
const first=e=>e.stack.split("\n")[0];
let e=new V("m");console.log(first(e));e.name="X";console.log(first(e));
e=new Error("a");e.stack="mine";console.log(e.stack,Object.keys(e));
e=Object.freeze(new Error("f"));console.log(first(e));
function Old(m){Error.captureStackTrace(this,Old);this.name="Old";this.message=m};console.log(first(new Old("o")));
try{require('assert').equal(1,2)}catch(e){console.log(first(e))}
console.log(first(structuredClone(new TypeError("c"))), JSON.stringify(new Error("x"),["message"]));
