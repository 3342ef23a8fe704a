// An async function runs up to its first `await`, lets its caller go on, and resumes later.
function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

async function brew(drink) {
  console.log("brewing", drink);
  await sleep(300);
  return `${drink} is ready`;
}

brew("tea").then(console.log);
console.log("meanwhile, the script ends");
