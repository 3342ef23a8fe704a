// sleep-await.js by hand: a generator yields where `await` stood, and `spawn` resumes it.
function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

function spawn(generator) {
  return new Promise((resolve, reject) => {
    function step(verb, value) {
      let result;
      try {
        result = generator[verb](value);
      } catch (error) {
        return reject(error);
      }
      if (result.done) return resolve(result.value);
      Promise.resolve(result.value).then(
        (awaited) => step("next", awaited),
        (error) => step("throw", error),
      );
    }
    step("next");
  });
}

function* brew(drink) {
  console.log("brewing", drink);
  yield sleep(300);
  return `${drink} is ready`;
}

spawn(brew("tea")).then(console.log);
console.log("meanwhile, the script ends");
