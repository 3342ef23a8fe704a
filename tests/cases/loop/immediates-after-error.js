// After a handled exception the next immediate runs before the thrower's ticks, and a cleared one never runs.
process.on('uncaughtException', (error) => console.log('handled', error.message));
setImmediate(() => {
  process.nextTick(() => console.log('tick'));
  clearImmediate(cleared);
  throw new Error('first');
});
setImmediate(() => console.log('second'));
const cleared = setImmediate(() => console.log('must not run'));
setImmediate(() => console.log('fourth'));
