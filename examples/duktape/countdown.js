// main.c provides `print` and `sleep`.
/* global sleep */

async function* countdown(from) {
  for (let n = from; n > 0; n--) {
    await sleep(100);
    yield n;
  }
}

async function launch() {
  for await (const n of countdown(3)) print(n);
  return "lift-off";
}

launch().then(print);
print("counting down");
