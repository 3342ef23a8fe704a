// A search box shows the reply to each query. The server takes 50 to 300 ms.
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const server = (query) => sleep(50 + Math.random() * 250).then(() => `hits for "${query}"`);

let shown, newest;
async function type(query) {
  newest = query;
  const reply = await server(query);
  if (query === newest) shown = reply;
}

Promise.all([type("c"), sleep(240).then(() => type("cat"))]).then(() => {
  console.log(shown);
  if (!shown.includes("cat")) process.exitCode = 1;
});
