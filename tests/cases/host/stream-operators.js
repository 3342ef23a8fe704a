// Operators, composition, web streams as a source, and a pipeline that ends in standard output.
const { Duplex, Readable, compose, isErrored } = require('stream');
const { pipeline } = require('stream/promises');
(async () => {
  console.log(await Readable.from([1, 2, 3, 4]).map(async (n) => n * 2, { concurrency: 2 }).filter((n) => n > 2).take(2).toArray());
  const shout = compose(async function* (source) { for await (const text of source) yield `${text}`.toUpperCase(); });
  await pipeline(Readable.fromWeb(new Response('one\n').body), shout, process.stdout, { end: false });
  const failing = Duplex.from(async function* () { throw new Error('no'); });
  await failing.toArray().catch((error) => console.log(error.message, isErrored(failing)));
  await pipeline(Readable.from(['last\n']), process.stdout);
  process.exitCode = 4;
})();
