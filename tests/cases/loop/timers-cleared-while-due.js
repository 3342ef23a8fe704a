// A timer that is already due can still be cleared by an earlier timer or by its promise job.
const [, second, third] = [1, 2, 3, 4].map((n) => setTimeout(() => {
  console.log('timer', n);
  if (n !== 1) return;
  clearTimeout(second);
  Promise.resolve().then(() => clearTimeout(third));
}, 5));
const until = Date.now() + 20;
while (Date.now() < until);
