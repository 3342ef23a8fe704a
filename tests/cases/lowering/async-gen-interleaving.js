// Two async generators and an async function take turns exactly as they do natively.
const log = [];
async function* ticker(name) { try { for (let i = 0; i < 2; i++) { log.push(name + i); yield i; await null; } return name; } finally { log.push(name + ' end'); } }
async function* both() { log.push(yield* ticker('a')); yield* [Promise.resolve(1)]; }
async function read(name, g, limit) { for await (const v of g) { log.push(name + ' got ' + v); if (!--limit) break; } log.push(name + ' done'); }
async function clock() { for (let i = 0; i < 22; i++) { log.push(i); await 0; } }
Promise.all([read('x', both(), 9), read('y', ticker('b'), 1), clock()]).then(() => console.log(log.join()));
