// for await takes patterns with defaults and rest, and gives each turn its own bindings.
async function* rows() { yield { id: 1, tags: ["a", "b"], x: 0 }; yield* [{ id: 2 }, Promise.resolve({ id: 3, tags: [] })]; }
(async () => {
  const reads = [];
  for await (const { id, tags: [first = `none${id}`, ...others] = [await "late"], ...rest } of rows())
    reads.push(() => JSON.stringify({ id, first, others, ...rest }));
  for (const read of reads) console.log(read());
})();
