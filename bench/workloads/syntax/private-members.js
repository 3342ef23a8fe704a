// Making objects with private fields and methods, and using each a few times.
class Average {
  #sum = 0;
  #count = 0;
  static #made = 0;
  constructor() {
    Average.#made++;
  }
  #record(value) {
    this.#sum += value;
    this.#count++;
  }
  add(value) {
    this.#record(value);
    return this;
  }
  get value() {
    return Math.floor(this.#sum / this.#count) + Average.#made;
  }
}

function main() {
  let sum = 0;
  for (let i = 0; i < 600000; i++) {
    const average = new Average();
    for (let n = 0; n < 10; n++) average.add(i + n);
    sum = (sum + average.value) % 1000003;
  }
  return sum;
}

const start = Date.now();
console.log(main(), Date.now() - start);
