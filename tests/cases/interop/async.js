// The `async` package passes a callback to any function that it does not recognise as async.
const { auto, mapLimit } = require("async");

async function double(n) {
  return (await n) * 2;
}

class Maths {
  async square(n) {
    return (await n) ** 2;
  }
  static async negate(n) {
    return -(await n);
  }
}

(async () => {
  const maths = new Maths();
  for (const task of [double, async (n) => n + 1, maths.square, maths.square.bind(maths), Maths.negate]) {
    console.log(await mapLimit([1, 2, 3], 2, task));
  }
  const results = await auto({
    async first() {
      return await 20;
    },
    second: async function () {
      return await 22;
    },
    sum: ["first", "second", async ({ first, second }) => first + second],
  });
  console.log(results.sum);
})();
