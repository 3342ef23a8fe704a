import pRetry, { AbortError } from 'p-retry';
const onFailedAttempt = ({ error, attemptNumber, retriesLeft }) => console.log(error.message, attemptNumber, retriesLeft);
console.log(await pRetry(async (attempt) => { if (attempt < 3) throw new Error('not yet'); return 'done'; }, { retries: 5, minTimeout: 1, onFailedAttempt }));
await pRetry(() => { throw new AbortError('gone for good'); }, { onFailedAttempt }).catch((error) => console.log(error.message));
await pRetry(() => { throw new Error('always'); }, { minTimeout: 1e6, signal: AbortSignal.timeout(5) }).catch((error) => console.log(error.name));
