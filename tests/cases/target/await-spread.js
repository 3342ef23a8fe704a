// What is spread before an await is copied before it, in arrays, calls, new and objects.
const list = [1], object = { a: 1 }, grow = async v => (list.push(v), object["k" + v] = v, v);
function Pair(...parts) { this.text = parts.join("/"); }
const counter = { base: 10, sum(...all) { return all.reduce((a, b) => a + b, this.base); } };
(async () => {
  console.log([...list, await grow(2), ...list].join());
  console.log(counter.sum(...list, await grow(3), ...await list) + " " + new Pair(...list, await grow(4)).text);
  console.log(JSON.stringify({ ...object, [await "key"]: await grow(5), ...await { z: list.length } }));
})();
