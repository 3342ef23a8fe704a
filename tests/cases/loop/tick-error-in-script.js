// After a handled error in a tick, Node 10 runs the pending immediates before the other ticks.
process.on('uncaughtException', () => console.log('handled'));
const log = (text) => () => console.log(text);
setImmediate(log('first'));
setImmediate(log('second'));
Promise.resolve().then(log('job'));
process.nextTick(() => {
  throw new Error();
});
process.nextTick(log('tick'));
