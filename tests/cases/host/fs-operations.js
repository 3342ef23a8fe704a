// Files and directories through the three interfaces, and the errors they give.
const fs = require('fs');
const fsp = require('fs/promises');
const { promisify } = require('util');
const root = fs.mkdtempSync(require('path').join(require('os').tmpdir(), 'unwait-fs-'));
process.chdir(root);
const show = ({ name, message, code, errno, syscall, path, dest }) => console.log(name, message, JSON.stringify({ code, errno, syscall, path, dest }));
const attempt = (action) => { try { console.log(action()); } catch (error) { console.log(error.code, error.message); } };
(async () => {
  await fsp.writeFile('a.txt', 'héllo');
  await promisify(fs.appendFile)('a.txt', Buffer.from(' w'));
  fs.appendFileSync('a.txt', '6f726c64', 'hex');
  console.log(await fsp.readFile('a.txt', 'utf8'), fs.readFileSync('a.txt'), await promisify(fs.readFile)('a.txt', { encoding: 'base64' }));
  const stats = await fsp.stat('a.txt');
  console.log(stats.size, stats.isFile(), stats.isDirectory(), stats.mtime instanceof Date, Object.keys(stats).join());
  console.log(fs.mkdirSync('d/e/f', { recursive: true }), await fsp.mkdir('d/e', { recursive: true }), fs.existsSync('d/e/f'), fs.existsSync('no'), fs.existsSync());
  await fsp.copyFile('a.txt', 'd/b.txt');
  await fsp.rename('d/b.txt', 'd/e/c.txt');
  await fsp.symlink('../a.txt', 'd/link');
  await fsp.cp('d', 'copy', { recursive: true, verbatimSymlinks: true });
  console.log((await fsp.readdir('copy', { recursive: true })).sort(), fs.readlinkSync('copy/link'), fs.lstatSync('d/link').isSymbolicLink());
  console.log(fs.readdirSync('d', { withFileTypes: true }).map((entry) => [entry.name, entry.parentPath, entry.isDirectory(), entry.isSymbolicLink()]));
  await fsp.rm('copy', { recursive: true });
  await fsp.rm('copy', { force: true });
  fs.chmodSync('a.txt', '600');
  fs.utimesSync('a.txt', 5, new Date(7000));
  console.log(fs.readdirSync('.'), fs.statSync('a.txt').mode.toString(8), fs.statSync('a.txt').mtime, fs.statSync('no', { throwIfNoEntry: false }));

  const handle = await fsp.open('h.bin', 'w+');
  console.log({ ...await handle.write('0123456789') }, (await handle.write(Buffer.from('abcd'), 1, 2, 3)).bytesWritten);
  console.log({ ...await handle.read(Buffer.alloc(6), 1, 4, 2) });
  await handle.truncate(5);
  console.log((await handle.stat()).size, await handle.close(), handle.fd, fs.readFileSync('h.bin', 'latin1'));
  await handle.readFile().catch(show);
  const fd = fs.openSync('h.bin', 'r+');
  console.log(fs.writeSync(fd, 'X', 1), fs.readSync(fd, Buffer.alloc(9)), await promisify(fs.read)(fd, Buffer.alloc(2), 0, 2, 0));
  await new Promise((resolve) => fs.close(fd, (...values) => resolve(console.log(values))));
  await fsp.writeFile('many.txt', (async function* () { yield 'a'; yield Buffer.from('b'); })());
  fs.writeFileSync('big.bin', Buffer.alloc(3e6, 'xyz'));
  console.log(fs.readFileSync(new URL(`file://${root}/many.txt`), 'utf8'), (await fsp.readFile('big.bin')).equals(Buffer.alloc(3e6, 'xyz')));

  for (const failing of [
    () => fsp.readFile('no'), () => fsp.readFile('d'), () => fsp.stat('a.txt/x'), () => fsp.mkdir('d'), () => fsp.mkdir('a.txt', { recursive: true }),
    () => fsp.rmdir('d'), () => fsp.rename('no', 'to'), () => fsp.readdir('no'), () => fsp.access('no'), () => fsp.unlink('no'), () => fsp.rm('no'),
    () => fsp.writeFile('a.txt', '', { flag: 'wx' }), () => fsp.copyFile('a.txt', 'h.bin', fs.constants.COPYFILE_EXCL),
    () => fsp.readFile('a.txt', { signal: AbortSignal.abort() }), () => fsp.stat(5),
  ]) await failing().then(() => console.log('no error'), show);
  await new Promise((resolve) => fs.readFile('no', (error) => resolve(console.log(error))));
  for (const failing of [
    () => fs.rmSync('d'), () => fs.readFile('a.txt'), () => fs.writeFileSync('a.txt', 5), () => fs.readFileSync('a\0'), () => fs.openSync('a.txt', 'q'),
    () => fs.readFileSync('a.txt', 'nope'), () => fs.closeSync(999), () => fs.stat({}, () => {}),
  ]) attempt(failing);
  console.log(fs.readFileSync('a.txt', 'utf8'));
})().finally(() => fs.rmSync(root, { recursive: true }));
