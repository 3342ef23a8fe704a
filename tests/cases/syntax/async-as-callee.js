// A call of a function named async is no arrow, and its arguments may hold real async code.
function async(...a) { return a.length; }
const o = { async, m: async (1, async () => {}) };
async
(1);
class A { async() { return 'method'; } static async = async(1); }
(async function () { console.log(o.m, async(await 1, 2, 3), new A().async(), A.async, o.async (1), new async(1) instanceof async); })();
