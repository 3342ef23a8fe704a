// After any callback, Node runs its ticks, then the microtasks. From a timer, the immediates come
// before the next timers.
setTimeout(() => {
  setTimeout(() => console.log("5 timer"), 0);
  setImmediate(() => console.log("4 immediate"));
  Promise.resolve().then(() => console.log("3 microtask"));
  process.nextTick(() => console.log("2 tick"));
  console.log("1 callback");
}, 0);
