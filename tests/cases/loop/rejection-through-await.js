// Only the promise at the end of a chain of awaits is unhandled, and the losers of all and race count as handled.
const say = (reason) => console.log('unhandled', reason);
if (typeof process === 'object') process.on('unhandledRejection', say);
else addEventListener('unhandledrejection', (event) => { event.preventDefault(); say(event.reason); });
async function inner() { await null; throw 'from inner'; }
(async () => { await inner(); })();
Promise.all([Promise.reject('first'), Promise.reject('second')]).catch((reason) => console.log('caught', reason));
Promise.race([1, Promise.reject('loser')]).then((value) => console.log('won', value));
