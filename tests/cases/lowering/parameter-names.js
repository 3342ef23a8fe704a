// Libraries that inject by name find the parameters in a function's text.
const names = f => /\(([^)]*)\)/.exec(f)[1].replace(/\s/g, '');
async function declared(a, b) { throw new Error('must not run'); }
class A { async m({ page }, c) {} static async *g(d) {} }
console.log([declared, async (e, f) => {}, async function (g) {}, A.prototype.m, A.g, { async m(h) {} }.m].map(names).join(' '));
