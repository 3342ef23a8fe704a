const crypto = require('node:crypto');
const { Readable } = require('stream');
const attempt = (run) => { try { console.log(run()); } catch (error) { console.log(error.name, error.code); } };
for (const name of ['md5', 'ripemd160', 'sha1', 'sha224', 'SHA256', 'sha-384', 'RSA-SHA512']) {
  console.log(crypto.createHash(name).update('hé').update(Uint16Array.of(1, 2)).update('ff', 'hex').digest('hex'));
  console.log(crypto.createHmac(name, 'k'.repeat(200)).update('x'.repeat(1e4)).digest('base64url'));
}
console.log(crypto.createHmac('sha1', '').digest(), crypto.createHmac('md5', new ArrayBuffer(3)).digest('latin1').length);
console.log(crypto.hash('sha1', 'a'), crypto.hash('md5', Buffer.from('a'), 'buffer'));
const hash = crypto.createHash('sha256').update('a');
console.log(hash.copy().update('b').digest('hex'), hash.digest('hex'));
attempt(() => hash.digest());
attempt(() => hash.update('c'));
attempt(() => hash.copy());
const hmac = crypto.createHmac('md5', 'key');
console.log([hmac.digest('hex'), hmac.digest('hex')]);
attempt(() => crypto.createHash('nope'));
attempt(() => crypto.createHash());
attempt(() => crypto.createHmac('nope', 'key'));
attempt(() => crypto.createHmac('md5'));
attempt(() => crypto.createHash('md5').update(1));
attempt(() => [crypto.timingSafeEqual(Buffer.from('ab'), Buffer.from('ab')), crypto.timingSafeEqual(Buffer.from('ab'), Buffer.from('ac'))]);
attempt(() => crypto.timingSafeEqual(Buffer.from('ab'), Buffer.from('a')));
attempt(() => crypto.timingSafeEqual('a', 'a'));

console.log(Buffer.isBuffer(crypto.randomBytes(0)), crypto.randomBytes(16).equals(crypto.randomBytes(16)));
console.log(new Set(crypto.randomBytes(1e5)).size, /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/.test(crypto.randomUUID()));
console.log([...new Set(Array.from({ length: 500 }, () => crypto.randomInt(-2, 2)))].sort(), crypto.randomInt(1));
console.log(Array.from(crypto.randomFillSync(new BigUint64Array(4), 1, 2), Boolean));
console.log(Array.from(globalThis.crypto.getRandomValues(new BigInt64Array(2)), Boolean), globalThis.crypto === crypto.webcrypto);
for (const bad of [() => crypto.randomBytes(-1), () => crypto.randomBytes('1'), () => crypto.randomInt(0), () => crypto.randomInt(1.5),
  () => crypto.randomInt(2 ** 48), () => crypto.randomFillSync(Buffer.alloc(2), 1, 2), () => crypto.getRandomValues(new Float32Array(1)),
  () => crypto.getRandomValues(new Uint8Array(65537))]) attempt(bad);

(async () => {
  const streamed = Readable.from(['a', 'b']).pipe(crypto.createHash('sha1'));
  console.log(await streamed.toArray(), streamed.digest('hex'));
  console.log(await crypto.subtle.digest({ name: 'SHA-1' }, Buffer.from('a')));
  console.log(await crypto.subtle.digest('md5', Buffer.from('a')).catch((error) => error.name));
  crypto.randomBytes(4, (error, bytes) => console.log(error, bytes.length));
  Promise.resolve().then(() => console.log('jobs come first'));
})();
