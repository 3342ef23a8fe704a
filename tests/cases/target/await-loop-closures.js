// Each turn has its own bindings although the loop suspends, continues and returns.
async function collect() {
  const reads = [];
  outer: for (let i = 0; i < 4; i++) {
    const doubled = await (i * 2);
    for (const letter of "ab") {
      reads.push(async () => `${i}${letter}${await doubled}`);
      if (i === 1) continue outer;
      if (i === 2) return reads;
      await 0;
    }
  }
}
collect().then(reads => Promise.all(reads.map(read => read()))).then(all => console.log(all.join()));
