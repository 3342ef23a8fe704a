// Lowering the syntax around await adds no tick.
const log = [];
class Worker { #n = 0; static async make({ n = 1 } = {}) { return { n }; } step = async (...by) => this.#n += await by?.[0] ?? 0; }
(async () => { const { n } = await Worker.make(); log.push(`made ${n}`); for (const by of [1, 2]) log.push(await new Worker().step(by)); })();
let chain = Promise.resolve();
for (let tick = 1; tick < 8; tick++) chain = chain.then(() => { log.push("t" + tick); });
chain.then(() => console.log(log.join()));
