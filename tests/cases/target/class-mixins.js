// Class expressions made in a loop keep their own private names, keys and captured variables.
const classes = [];
for (let n = 1; n <= 2; n++) classes.push(class extends (classes[n - 2] ?? class { list() { return []; } }) {
  #n = n; static level = n; [`field${n}`] = n ** 2;
  list(...more) { return [...super.list(), this.#n, ...more]; }
  static owns(o) { return #n in o; }
});
const [One, Two] = classes;
console.log(JSON.stringify([new Two().list("end"), new Two(), One.owns(new Two()), Two.owns(new One()), Two.level]));
