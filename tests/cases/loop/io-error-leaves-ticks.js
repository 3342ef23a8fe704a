// The ticks of an I/O callback that throws wait for the immediates on Node 10.
process.on('uncaughtException', () => console.log('handled'));
const log = (text) => () => console.log(text);
require('fs').stat('.', () => {
  setImmediate(log('immediate'));
  process.nextTick(log('tick'));
  throw new Error();
});
