// Streams that inherit without `class`.
const { Stream, Readable, Transform, Writable } = require('stream');
const { inherits } = require('util');
function Doubler() { Transform.call(this, { objectMode: true }); }
inherits(Doubler, Transform);
Doubler.prototype._transform = (n, _, done) => done(null, n * 2);
function Plain() { Stream.call(this); }
inherits(Plain, Stream);
new Plain().on('x', console.log).emit('x', 'plain');
const sink = Writable({ objectMode: true, write(n, _, done) { done(console.log(n)); } });
console.log(new Doubler() instanceof Writable, sink.constructor === Writable, sink instanceof Stream);
Readable.from([1, 2]).pipe(new Doubler()).pipe(sink).on('close', () => console.log('closed'));
