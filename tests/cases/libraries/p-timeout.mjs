import pTimeout, { TimeoutError } from 'p-timeout';
import { setTimeout as sleep } from 'node:timers/promises';
const never = () => new Promise(() => {});
console.log(await pTimeout(sleep(1, 'in time'), { milliseconds: 1e6 }), await pTimeout(never(), { milliseconds: 1, fallback: () => 'fallback' }));
await pTimeout(never(), { milliseconds: 5 }).catch((error) => console.log(error instanceof TimeoutError, error.message));
await pTimeout(never(), { milliseconds: 1e6, signal: AbortSignal.timeout(1) }).catch((error) => console.log(error.name));
