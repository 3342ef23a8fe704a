// File streams, and lines read from one.
const fs = require('fs');
const { once } = require('events');
const { pipeline } = require('stream/promises');
const root = fs.mkdtempSync(`${require('os').tmpdir()}/unwait-fs-`);
process.chdir(root);
const watch = (stream, names) => names.split(' ').reduce((each, name) => each.on(name, (value) => console.log(name, name === 'data' ? value : value?.code ?? '')), stream);
(async () => {
  const output = watch(fs.createWriteStream('a.txt'), 'open ready finish close');
  output.write('één\r\n', () => console.log('written'));
  output.write('two\n\n');
  output.end('last', () => console.log('ended'));
  await once(output, 'close');
  await once(watch(fs.createReadStream('a.txt', { encoding: 'utf8', highWaterMark: 3 }), 'open ready data end close'), 'close');
  console.log(output.bytesWritten, await fs.createReadStream('a.txt', { start: 7, end: 9 }).toArray());
  await new Promise((resolve) => watch(fs.createReadStream('no'), 'open error end close').on('close', resolve));
  for await (const line of require('readline').createInterface({ input: fs.createReadStream('a.txt', { highWaterMark: 6 }), crlfDelay: Infinity })) console.log([line]);
  for await (const line of (await fs.promises.open('a.txt')).readLines()) console.log([line]);
  fs.writeFileSync('big', 'line\n'.repeat(1e5));
  await pipeline(fs.createReadStream('big'), fs.createWriteStream('a.txt', { flags: 'a' }));
  let count = 0;
  for await (const _ of require('readline').createInterface(fs.createReadStream('a.txt'))) count++;
  console.log(fs.statSync('a.txt').size, count);
  await pipeline(fs.createReadStream('big'), fs.createWriteStream('no/such')).catch((error) => console.log(error.message));
  await pipeline(fs.createReadStream('big', { end: 9 }), process.stdout);
  console.log('stdout is still open');
})().finally(() => fs.rmSync(root, { recursive: true }));
