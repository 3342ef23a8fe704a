// workerpool sends a function to a worker as text.
const pool = require("workerpool").pool({ maxWorkers: 1 });

async function sum(limit) {
  async function* upTo(end) {
    for (let n = 1; n <= end; n++) yield n;
  }
  let total = 0;
  for await (const n of upTo(limit)) total += n;
  return total;
}

const product = async (a, b) => (await a) * (await b);

(async () => {
  try {
    console.log(await pool.exec(sum, [10]));
    console.log(await pool.exec(product, [6, 7]));
  } finally {
    await pool.terminate();
  }
})();
