// unwait: --top-level-await wrap
// Wrapped top-level code keeps its order with the jobs around it.
Promise.resolve().then(() => console.log('job 1')).then(() => console.log('job 2'));
console.log(await 'awaited', typeof this);
for await (const x of items()) console.log(x);
async function* items() { yield 'item'; }
