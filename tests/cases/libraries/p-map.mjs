import pMap, { pMapIterable, pMapSkip } from 'p-map';
import { setImmediate as yieldTurn } from 'node:timers/promises';
console.log(await pMap([1, Promise.resolve(2), 3, 4], async (n) => (n === 3 ? pMapSkip : yieldTurn({ n })), { concurrency: 2 }));
async function* ids() { yield* [1, 2, 3]; }
for await (const post of pMapIterable(ids(), (id) => yieldTurn(`post ${id}`), { concurrency: 2 })) console.log(post);
await pMap([1, 2], async (n) => { throw new Error(`failed ${n}`); }, { stopOnError: false }).catch((error) => console.log(error.name, error.errors.map(String)));
