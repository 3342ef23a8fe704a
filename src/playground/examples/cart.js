async function total(cart) {
  let sum = 0;
  try {
    for (const item of cart) {
      sum += item.count * await price(item);
    }
  } catch (error) {
    console.log(error.message);
  }
  return sum;
}

function price({ name }) {
  if (name === "tea") return Promise.resolve(3);
  return Promise.reject(new Error(`no ${name}`));
}

total([
  { name: "tea", count: 2 },
  { name: "toast", count: 1 },
]).then((sum) => console.log("total", sum));
