import pMap, { pMapIterable, pMapSkip } from "p-map";

async function* numbers() {
  for (let n = 1; n <= 4; n++) yield n;
}
console.log(await pMap(numbers(), async (n) => (n === 2 ? pMapSkip : n * n), { concurrency: 2 }));
for await (const n of pMapIterable(numbers(), async (n) => -n, { concurrency: 3 })) console.log(n);
await pMap([1, 2], (n) => Promise.reject(new Error(`no ${n}`)), { stopOnError: false }).catch((error) =>
  console.log(error.name, error.errors.map(String)),
);
