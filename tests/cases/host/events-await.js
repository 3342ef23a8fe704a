// events.once and events.on, with errors and signals, and the ticks they take.
const { EventEmitter, once, on, getEventListeners } = require('events');
(async () => {
  const bus = new EventEmitter();
  once(bus, 'x').then((values) => console.log('once', values));
  bus.emit('x', 1, 2);
  for (let tick = 0; tick < 4; tick++) console.log('tick', await tick);
  setTimeout(() => bus.emit('error', new Error('broke')), 1);
  await once(bus, 'x').catch((error) => console.log(error.message, bus.eventNames()));
  const controller = new AbortController();
  const waiting = once(bus, 'x', { signal: controller.signal });
  controller.abort('why');
  await waiting.catch((error) => console.log(error.name, error.code, error.cause, getEventListeners(controller.signal, 'abort')));
  process.nextTick(() => [1, 2, 3].forEach((n) => bus.emit('n', n)));
  for await (const [n] of on(bus, 'n')) if (console.log(n) || n === 2) break;
  process.nextTick(() => bus.emit('n', 4) && bus.emit('error', new Error('after 4')));
  try { for await (const values of on(bus, 'n')) console.log(values); } catch (error) { console.log(error.message, bus.eventNames()); }
  const target = new EventTarget();
  setTimeout(() => target.dispatchEvent(new CustomEvent('ping', { detail: 7 })), 1);
  console.log((await once(target, 'ping'))[0].detail);
})();
