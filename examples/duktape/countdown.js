// ES5 apart from the async code. main.c provides `print` and `sleep`.
/* global sleep */

async function* countdown(from) {
  for (var n = from; n > 0; n--) {
    await sleep(100);
    yield n;
  }
}

async function launch() {
  for await (var n of countdown(3)) print(n);
  return "lift-off";
}

launch().then(print);
print("counting down");
