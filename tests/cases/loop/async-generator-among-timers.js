// Requests to an async generator wait behind its timer, and are then answered in order within that timer's jobs.
async function* slow() {
  try {
    yield await new Promise((wake) => setTimeout(wake, 10, 'late'));
    yield 'next';
  } finally {
    console.log('finally');
  }
}
const show = (result) => console.log(String(result.value), String(result.done));
const generator = slow();
generator.next().then(show);
generator.return('returned').then(show);
generator.next().then(show);
setTimeout(() => console.log('second timer'), 60);
console.log('script');
