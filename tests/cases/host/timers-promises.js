// Promised timers and abort signals.
const timers = require('timers/promises');
const { promisify } = require('util');
const show = (error) => console.log(error.name, '|', error.message, '|', error.code, '|', error.cause?.name ?? error.cause);
(async () => {
  console.log(await timers.setTimeout(2, 'late'), await timers.setImmediate('soon'), await promisify(setTimeout)(1, 'promisified'), await timers.scheduler.wait(1));
  let rounds = 0;
  for await (const value of timers.setInterval(2, 'round')) if (console.log(value) || ++rounds === 3) break;
  await timers.setTimeout(1e6, null, { signal: AbortSignal.timeout(2) }).catch(show);
  await timers.setImmediate(null, { signal: AbortSignal.abort() }).catch(show);
  try { for await (const _ of timers.setInterval(1e6, null, { signal: AbortSignal.timeout(2) })); } catch (error) { show(error); }
  const controller = new AbortController();
  const either = AbortSignal.any([controller.signal, new AbortController().signal]);
  controller.signal.addEventListener('abort', (event) => console.log('listener', event.type, event.target === controller.signal));
  controller.signal.onabort = () => console.log('handler');
  either.onabort = () => console.log('follower', either.reason === controller.signal.reason);
  console.log(controller);
  controller.abort();
  controller.abort('again');
  try { either.throwIfAborted(); } catch (error) { show(error); console.log(error instanceof DOMException, error instanceof Error, error.stack.split('\n')[0]); }
  timers.setTimeout(1e6, null, { ref: false }).then(() => console.log('must not run'));
  const start = performance.mark('start');
  await timers.setTimeout(5);
  const measure = performance.measure('wait', 'start');
  console.log(measure.duration > 3, measure.startTime === start.startTime, performance.getEntriesByType('mark').map((entry) => entry.name));
})();
