// A tick that throws ends the drain, so the next immediate runs before the other ticks.
process.on('uncaughtException', () => console.log('handled'));
const log = (text) => () => console.log(text);
setImmediate(() => {
  setImmediate(log('next turn'));
  Promise.resolve().then(log('job'));
  process.nextTick(() => {
    throw new Error();
  });
  process.nextTick(log('tick'));
});
setImmediate(log('same turn'));
