// refresh revives a timer that has fired, from its own callback too, and `this` is the timer.
let runs = 0;
const timer = setTimeout(function (word) {
  console.log(word, ++runs, String(this === timer));
  if (runs === 1) this.refresh();
  if (runs === 2) setImmediate(() => timer.refresh());
}, 2, 'run');
