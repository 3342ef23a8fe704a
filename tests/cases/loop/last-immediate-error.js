// After an error in the last immediate, the next batch runs before its ticks.
process.on('uncaughtException', () => console.log('handled'));
const log = (text) => () => console.log(text);
setImmediate(() => {
  setImmediate(log('immediate'));
  process.nextTick(log('tick'));
  throw new Error();
});
