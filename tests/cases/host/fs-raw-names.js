// File names that are not UTF-8.
const fs = require('fs');
const root = fs.mkdtempSync(`${require('os').tmpdir()}/names-`);
const at = (name) => Buffer.from(`${root}/${name}`, 'latin1');
const tail = (bytes) => bytes.subarray(root.length).toString('hex');
fs.mkdirSync(at('d\xff/\xed\xb2\x80'), { recursive: true });
fs.writeFileSync(at('caf\xe9'), 'one');
fs.writeFileSync(at('caf\xe8'), 'two');
fs.writeFileSync(`${root}/lone\udce9`, 'three');
fs.symlinkSync(at('caf\xe9'), at('\xf0\x9f'));
console.log(fs.readdirSync(root), fs.readdirSync(root, 'buffer'), fs.readdirSync(at('d\xff'), 'hex'));
console.log(fs.readdirSync(root, { encoding: 'buffer', withFileTypes: true }).map((entry) => entry.name.length));
console.log(tail(fs.readlinkSync(at('\xf0\x9f'), 'buffer')), tail(fs.realpathSync.native(at('\xf0\x9f'), 'buffer')));
(async () => {
  console.log(await fs.promises.readFile(at('caf\xe9'), 'utf8'), `${await fs.createReadStream(at('caf\xe8')).toArray()}`);
  await fs.promises.stat(at('no\xe9')).catch((error) => console.log(error.message.replace(root, '')));
  await fs.promises.rm(root, { recursive: true });
  console.log(fs.existsSync(root));
})();
