// Node asks whether the loop is alive right after the timers, so the last timer's unreferenced immediate never runs.
setTimeout(() => {
  console.log('timer');
  setImmediate(() => console.log('unreferenced immediate')).unref();
}, 500);
setImmediate(() => {
  setTimeout(() => console.log('unreferenced timer'), 1).unref();
});
