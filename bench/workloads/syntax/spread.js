// Spread in arrays, calls and objects.
function count(...items) {
  return items.length;
}

function main() {
  const list = [1, 2, 3, 4];
  const defaults = { width: 1, height: 2, title: "none" };
  let sum = 0;
  for (let i = 0; i < 1000000; i++) {
    const longer = [...list, i, ...list];
    const options = { ...defaults, width: i };
    sum = (sum + Math.max(...longer) + count(i, ...list) + options.width + options.height) % 1000003;
  }
  return sum;
}

const start = Date.now();
console.log(main(), Date.now() - start);
