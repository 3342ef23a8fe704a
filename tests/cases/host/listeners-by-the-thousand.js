// Many waits on one signal and one emitter.
const { EventEmitter, setMaxListeners, getEventListeners } = require('events');
const { setImmediate: turn } = require('timers/promises');
const { signal } = new AbortController();
const bus = new EventEmitter();
setMaxListeners(0, signal, bus);
const many = (make) => Promise.all(Array.from({ length: 3000 }, make));
(async () => {
  console.log((await many(() => turn(1, { signal }))).length, getEventListeners(signal, 'abort').length);
  process.nextTick(() => bus.emit('go'));
  console.log((await many(() => new Promise((resolve) => bus.once('go', resolve)))).length, bus.listenerCount('go'));
})();
