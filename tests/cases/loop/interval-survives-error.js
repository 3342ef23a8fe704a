// An interval whose callback throws is set again if a listener handles the error, except on old Node.
const say = (error) => console.log('handled', error.message);
if (typeof process === 'object') process.on('uncaughtException', say);
else addEventListener('error', (event) => { event.preventDefault(); say(event.error); });
let round = 0;
const ticker = setInterval(() => {
  if (++round === 3) clearInterval(ticker);
  throw new Error('round ' + round);
}, 5);
