// A store follows each way of scheduling a callback, and leaks into no other.
const { AsyncLocalStorage, AsyncResource } = require('node:async_hooks');
const { EventEmitter } = require('events');
const fs = require('fs');
const net = require('net');

const storage = new AsyncLocalStorage();
const other = new AsyncLocalStorage();
const shared = new Promise((resolve) => storage.run('resolver', () => setTimeout(resolve, 1)));
const server = net.createServer((peer) => peer.end('x'));

const WAYS = {
  then: (done) => shared.then(done),
  finally: (done) => shared.finally(done),
  microtask: (done) => queueMicrotask(done),
  tick: (done) => process.nextTick(done),
  timeout: (done) => setTimeout(done, 1),
  immediate: (done) => setImmediate(done),
  file: (done) => fs.readFile(__filename, done),
  socket: (done) => net.connect(server.address().port, '127.0.0.1').on('data', done),
  thenable: async (done) => await { then: done },
  all: (done) => Promise.all([shared, 1]).then(done),
  interval(done) {
    let round = 0;
    const timer = setInterval(() => {
      if (round++ === 0) return storage.enterWith('only for this round');
      clearInterval(timer);
      done();
    });
  },
  async await(done) {
    await 0;
    await shared;
    await Promise.reject().catch(() => {});
    done();
  },
  async generator(done) {
    for await (const _ of (async function* () { yield await shared; done(); })());
  },
};

async function main() {
  for (const [name, start] of Object.entries(WAYS)) {
    const storeSeen = (id) => new Promise((resolve) => storage.run(id, start, () => resolve(storage.getStore())));
    console.log(name, await Promise.all(['a', 'b', undefined].map(storeSeen)), storage.getStore());
  }
  server.close();

  await storage.run(1, () => other.run(2, async () => {
    await storage.exit(async () => console.log('exit', await 0, storage.getStore(), other.getStore()));
    console.log('nested', storage.getStore(), other.getStore());
  }));
  try {
    storage.run('thrower', () => { throw new Error(); });
  } catch {
    console.log('after a throw', storage.getStore());
  }

  const show = function (label) { console.log(label, storage.getStore()); };
  const emitter = new EventEmitter();
  const [resource, snapshot] = storage.run('kept', () => {
    emitter.on('event', show).on('event', AsyncResource.bind(show)).on('event', AsyncLocalStorage.bind(show));
    return [new AsyncResource('job'), AsyncLocalStorage.snapshot()];
  });
  storage.run('emitter', () => emitter.emit('event', 'listener'));
  resource.runInAsyncScope(show, null, 'resource');
  snapshot(show, 'snapshot');

  storage.enterWith('entered');
  await shared;
  show('later');
  storage.disable();
  show('disabled');
  setTimeout(() => storage.run('left over', () => setTimeout(() => {}, 1e6).unref()));
}

server.listen(0, '127.0.0.1', main);
