// Patterns in declarations, parameters and assignments, with defaults and rest.
function divide(a, b) {
  return [Math.floor(a / b), a % b];
}

function weigh({ size, scale = 2, origin: [x, y] }) {
  return size * scale + x + y;
}

function main() {
  let sum = 0;
  let [a, b] = [1, 2];
  for (let i = 0; i < 8000000; i++) {
    const [quotient, remainder] = divide(i, 7);
    const item = { size: remainder, origin: [a, b], id: i };
    [a, b] = [b, a];
    sum = (sum + quotient + weigh(item)) % 1000003;
    if (i % 8) continue;
    const { id, ...rest } = item;
    const [first, ...others] = rest.origin;
    sum += (id % 5) + first + others.length;
  }
  return sum;
}

const start = Date.now();
console.log(main(), Date.now() - start);
