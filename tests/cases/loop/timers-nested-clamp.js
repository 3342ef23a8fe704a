// A page runs nested zero-delay timers at once at first, and then holds each back, so a 30 ms timer overtakes a chain of 40.
let depth = 0;
(function nest() {
  if (++depth < 40) setTimeout(nest, 0);
  else console.log('chain ends');
})();
setTimeout(() => console.log('30 ms, past the free levels:', String(depth > 3)), 30);
