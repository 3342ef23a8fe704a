// The file may declare its own globalThis and self, further down.
first().then(console.log);
const globalThis = Function('return this')(), self = {};
async function first() { return await 'first'; }
