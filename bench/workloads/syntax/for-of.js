// Loops over arrays, short and long, and over a Set; one leaves early.
function total(items) {
  let sum = 0;
  for (const item of items) sum += item;
  return sum;
}

function firstAbove(rows, limit) {
  for (const row of rows) {
    for (const cell of row) if (cell > limit) return cell;
  }
  return 0;
}

function main() {
  const long = Array.from({ length: 100 }, (_, index) => index);
  const rows = [long.slice(0, 3), long.slice(3, 9), long.slice(9, 20)];
  const set = new Set(long.slice(0, 10));
  let sum = 0;
  for (let i = 0; i < 600000; i++)
    sum = (sum + total(long) + total(set) + firstAbove(rows, i % 25)) % 1000003;
  return sum;
}

const start = Date.now();
console.log(main(), Date.now() - start);
