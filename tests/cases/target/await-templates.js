// A template converts each value before the next await, and a tag keeps its receiver and its strings.
const state = { n: 0, toString() { return "n" + this.n; } }, bump = async () => ++state.n;
const lib = { id: "lib", tag(s, ...v) { return [this.id, s.raw.join("|"), ...v].join(); } }, same = s => s;
const site = async () => same`x${await 0}`;
(async () => {
  console.log(`${state} ${await bump()} ${state} ${`${await bump()}${state}`}`);
  console.log(lib.tag`a${await 1}\n${state.n}c${await bump()}`);
  console.log((await lib).tag`${await "only"}`);
  console.log(String(await site() === await site()));
})();
