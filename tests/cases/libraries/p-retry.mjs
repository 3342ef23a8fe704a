import pRetry, { AbortError } from "p-retry";

const options = {
  retries: 4,
  minTimeout: 2,
  onFailedAttempt: ({ error, attemptNumber, retriesLeft }) => console.log(error.message, attemptNumber, retriesLeft),
};
console.log(await pRetry(async (attempt) => (attempt < 3 ? Promise.reject(new Error("flaky")) : "through"), options));
await pRetry(() => Promise.reject(new AbortError("hopeless")), options).catch((error) => console.log(error.message));
