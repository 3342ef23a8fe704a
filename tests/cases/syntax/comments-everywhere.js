// Comments may stand between any two tokens of an async construct.
async /* a */ function /* b */ * /* c */ gen /* d */ ( /* e */ ) /* f */ { yield /* g */ * /* h */ [1] /* i */ ; return /* j */ 2 /* k */ }
class A { static /* a */ async /* b */ m /* c */ () /* d */ { return await /* e */ 3 } /* f */ async /* g */ * /* h */ #p() {} }
const o = { async /* a */ m /* b */ () { return super /* c */ . /* d */ toString /* e */ () }, async /* f */ n() { return 4 } };
function outer() { return async /* a */ () /* b */ => /* c */ typeof new /* d */ . /* e */ target /* f */ }
(async function /* a */ () { for /* b */ await /* c */ ( /* d */ const /* e */ v /* f */ of /* g */ gen() /* h */ ) /* i */ console.log(v) // j
  console.log(await A.m(), await o.m(), await o.n(), await outer()()) })() // last
