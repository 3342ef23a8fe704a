// When streams call their sources and sinks, and emit their events.
const { Readable, Writable, Transform, PassThrough, finished } = require('stream');
const watch = (stream, label, names) => names.split(' ').reduce((each, name) => each.on(name, (value) => console.log(label, name, value?.message ?? value ?? '')), stream);
const settle = () => new Promise((resolve) => setImmediate(() => setImmediate(() => setImmediate(() => setImmediate(resolve)))));
const ticks = (n = 6) => n && process.nextTick(() => { console.log('  tick'); ticks(n - 1); });
const scenes = {
  flowing() {
    let n = 0;
    watch(new Readable({ objectMode: true, highWaterMark: 2, read() { console.log('read'); this.push(n < 3 ? n++ : null); } }), 'r', 'resume data end close');
  },
  paused() {
    const source = watch(new Readable({ read() {} }), 'r', 'end close');
    source.on('readable', () => { for (let chunk; (chunk = source.read(3));) console.log('got', String(chunk)); console.log('dry'); });
    source.push('ab');
    source.push('cde');
    setImmediate(() => { source.unshift('!'); source.push('fg'); source.push(null); });
  },
  writing() {
    const sink = watch(new Writable({ highWaterMark: 3, write(chunk, encoding, done) { console.log('write', chunk, encoding); setImmediate(done); } }), 'w', 'drain finish close');
    console.log(sink.write('ab', () => console.log('ab done')), sink.write('cd'), sink.writableLength, sink.writableNeedDrain);
    sink.once('drain', () => sink.end(() => console.log('end done', sink.writableFinished)));
  },
  synchronous() {
    const sink = watch(new Writable({ write(chunk, _, done) { done(); }, final(done) { console.log('final'); done(); } }), 'w', 'error finish close');
    sink.write('a', () => console.log('a done'));
    sink.end('b');
    console.log('ended', sink.writable, sink.writableEnded);
  },
  corked() {
    const sink = new Writable({ decodeStrings: false, writev(writes, done) { console.log(writes.map(({ chunk }) => chunk)); done(); } });
    sink.cork();
    sink.write('a');
    sink.write('b');
    sink.uncork();
    watch(sink, 'w', 'error finish close').end().write('late', (error) => console.log(error.code));
  },
  failing() {
    const sink = watch(new Writable({ write(chunk, _, done) { done(new Error('full')); } }), 'w', 'error finish close');
    sink.write('a', (error) => console.log('a', error.message));
    sink.write('b', (error) => console.log('b', error.message));
    finished(sink, (error) => console.log('finished', error.message, sink.destroyed));
  },
  destroyed() {
    const source = watch(new Readable({ read() {}, destroy(error, done) { console.log('destroy', error); done(); } }), 'r', 'error end close');
    finished(source, (error) => console.log(error.code));
    source.destroy().destroy(new Error('ignored'));
  },
  piped() {
    const upper = new Transform({ transform(chunk, _, done) { done(null, String(chunk).toUpperCase()); }, flush(done) { done(null, '.'); } });
    const slow = new Writable({ highWaterMark: 1, write(chunk, _, done) { console.log('write', String(chunk)); process.nextTick(done); } });
    watch(Readable.from(['a', 'b']), 'r', 'end close').pipe(watch(upper, 't', 'finish end close')).pipe(new PassThrough()).pipe(watch(slow, 'w', 'finish close'));
  },
};
(async () => {
  for (const [name, scene] of Object.entries(scenes)) {
    console.log(`-- ${name}`);
    scene();
    ticks(3);
    await settle();
  }
})();
