// Streams as async iterables, and pipelines that succeed, fail and are aborted.
const { Readable, Writable, Transform, Duplex, PassThrough, pipeline, promises } = require('stream');
async function* count(n) { try { for (let i = 0; i < n; i++) { console.log('made', i); yield i; } } finally { console.log('source closed'); } }
const sink = (seen = []) => Object.assign(new Writable({ objectMode: true, write(chunk, _, done) { seen.push(chunk); setImmediate(done); } }), { seen });
const pause = () => new Promise((resolve) => setImmediate(resolve));
(async () => {
  for await (const n of Readable.from(count(3))) console.log('took', n);
  const early = Readable.from(count(9));
  for await (const n of early) if (n === 1) break;
  await pause();
  console.log(early.destroyed, await Readable.from('whole').toArray(), await Readable.from([Promise.resolve(1), 2]).toArray());
  try { for await (const n of Readable.from((async function* () { yield 1; throw new Error('source broke'); })())) console.log(n); } catch (error) { console.log(error.message); }

  const doubled = sink();
  await promises.pipeline(count(2), async function* (source) { for await (const n of source) yield n * 2; }, new PassThrough({ objectMode: true }), doubled);
  console.log(doubled.seen, doubled.writableFinished, doubled.destroyed);
  console.log(await promises.pipeline(Readable.from([1, 2, 3]), async (source) => { let sum = 0; for await (const n of source) sum += n; return sum; }));
  const stages = [Readable.from([1, 2, 3]), new Transform({ objectMode: true, transform(n, _, done) { done(n === 2 ? new Error('bad 2') : null, n); } }), sink()];
  await new Promise((resolve) => pipeline(...stages, (error) => resolve(console.log(error.message, stages.map((stage) => stage.destroyed)))));
  await promises.pipeline(Readable.from([1]), async function* () { throw new Error('stage broke'); }, sink()).catch((error) => console.log(error.message));
  await promises.pipeline(Readable.from([1, 2]), async function* (source) { for await (const n of source) throw new Error(`at ${n}`); }, sink()).catch((error) => console.log(error.message));
  const controller = new AbortController();
  setImmediate(() => controller.abort());
  await promises.pipeline(new Readable({ read() {} }), sink(), { signal: controller.signal }).catch((error) => console.log(error.name));

  let made = 0, taken = 0, lead = 0;
  await promises.pipeline(new Readable({ objectMode: true, read() { this.push(made < 500 ? made++ : null); } }), new PassThrough({ objectMode: true }),
    new Writable({ objectMode: true, write(_, __, done) { lead = Math.max(lead, made - ++taken); setImmediate(done); } }));
  console.log(taken, 'held back:', lead < 80, new Duplex() instanceof Writable, new Readable() instanceof Writable);
})();
