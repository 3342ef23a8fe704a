// Leaving a `for await` closes the generator, whose `finally` may await too.
async function* pages() {
  try {
    for (let number = 1; ; number++) yield await Promise.resolve(`page ${number}`);
  } finally {
    await null;
    console.log("closed");
  }
}

async function read(last) {
  for await (const page of pages()) {
    console.log(page);
    if (page === last) break;
  }
  console.log("done");
}

read("page 3");
