// EventEmitter's methods, and the older ways to inherit from it.
const EventEmitter = require('events');
const util = require('util');
const bus = new EventEmitter();
console.log(bus);
const a = () => console.log('a');
bus.on('newListener', (name) => console.log('new', name));
bus.on('removeListener', (name, listener) => console.log('removed', name, listener === a));
bus.on('x', a).once('x', a).prependOnceListener('x', function () { console.log('first', this === bus); });
console.log(bus.eventNames(), bus.listenerCount('x'), bus.listenerCount('x', a), bus.listeners('x')[2] === a, bus.rawListeners('x')[2] === a);
bus.emit('x');
bus.off('x', a).on('y', a).removeAllListeners();
console.log(bus.eventNames(), bus.emit('x'), bus.getMaxListeners(), bus.setMaxListeners(1).getMaxListeners());
process.on('warning', (warning) => console.log(warning.name, warning.count));
bus.on('z', a).on('z', a).on('z', a);
for (const bad of [() => bus.on('x', 5), () => bus.emit('error', 'text'), () => bus.emit('error')]) {
  try { bad(); } catch (error) { console.log(String(error), error.code); }
}
function Old() { EventEmitter.call(this); }
util.inherits(Old, EventEmitter);
const mixed = Object.assign({}, EventEmitter.prototype);
for (const emitter of [new Old(), Object.create(EventEmitter.prototype), mixed]) emitter.once('go', console.log).emit('go', emitter instanceof EventEmitter);
const careful = new EventEmitter({ captureRejections: true });
careful.on(EventEmitter.errorMonitor, (error) => console.log('monitor', error.message));
careful.on('error', (error) => console.log('captured', error.message));
careful.on('job', async () => { throw new Error('async listener'); }).emit('job');
