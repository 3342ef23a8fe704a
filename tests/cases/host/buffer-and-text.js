// Buffer, the encodings, and decoders that get a character in pieces.
const { StringDecoder } = require('string_decoder');
const text = 'añb€😀\ud800';
for (const encoding of ['utf8', 'utf16le', 'latin1', 'ascii', 'hex', 'base64', 'base64url']) {
  const bytes = Buffer.from(text);
  const decoder = new StringDecoder(encoding);
  console.log(encoding, [bytes.toString(encoding), [...bytes].map((byte) => decoder.write(Buffer.of(byte))).join('') + decoder.end()], Buffer.from(bytes.toString(encoding), encoding));
}
for (const bytes of [[0xff, 0x41], [0xe2, 0x82], [0xed, 0xa0, 0x80], [0xc0, 0x80], [0xf0, 0x9f, 0x41, 0x80]]) console.log(escape(Buffer.from(bytes)));
const buffer = Buffer.from('hello world');
buffer.slice(0, 5).fill('ab');
console.log(`${buffer}`, buffer.indexOf('wor'), buffer.lastIndexOf('ab'), buffer.includes(0x20), buffer.indexOf('a', -8), JSON.stringify(buffer.subarray(-2)), buffer.map((n) => n + 1));
console.log(Buffer.concat([buffer, Uint8Array.of(1)], 13), Buffer.alloc(60, 1), Buffer.alloc(0), Buffer.byteLength('€'), Buffer.compare(Buffer.from('a'), Buffer.from('ab')), Buffer.from('4g', 'hex'));
const numbers = Buffer.alloc(16);
console.log(numbers.writeUInt32BE(0xdeadbeef), numbers.writeInt16LE(-2, 4), numbers.writeDoubleBE(1.5, 8), numbers, numbers.readInt32LE(), numbers.readBigUInt64BE(8), numbers.readUint8(1));
console.log(numbers.write('€€', 11), buffer.copy(numbers, 13, 6), numbers, buffer instanceof Uint8Array, Buffer.isBuffer(new Uint8Array()), buffer.constructor.name);
for (const bad of [() => Buffer.from(5), () => Buffer.from('', 'nope'), () => numbers.readInt32BE(13), () => numbers.writeUInt8(256), () => Buffer.concat(['a']), () => atob('*'), () => new TextDecoder('utf-8', { fatal: true }).decode(Uint8Array.of(255))]) {
  try { bad(); } catch (error) { console.log(String(error)); }
}
const decoder = new TextDecoder();
console.log(new TextEncoder().encode('é'), [...Buffer.from('\ufeff€\ufeff')].map((byte) => escape(decoder.decode(Uint8Array.of(byte), { stream: true }))), new TextEncoder().encodeInto('a€', new Uint8Array(3)), btoa('é!'), atob('6SE'));
const original = { date: new Date(0), map: new Map([[1, new Set([2])]]), list: [1, , /x/g], bytes: Uint16Array.of(1, 2), point: new (class Point { x = 1; })() };
original.self = original;
console.log(structuredClone(original), structuredClone(original).map !== original.map, structuredClone(new TypeError('copied')) instanceof TypeError);
try { structuredClone({ f() {} }); } catch (error) { console.log(error.name, error.message); }
