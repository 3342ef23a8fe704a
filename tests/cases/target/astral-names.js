// Names past U+FFFF work as variables, properties, shorthands, labels and private names.
const 𠮷 = 1, \u{1D465} = 2, a\u{62} = 3;
const object = { 𠮷, 𝑥: 𝑥 + ab, 𐐀() { return this.𠮷; }, get 𐐨() { return 7; } };
const { 𝑥: renamed, 𐐨 } = object;
class Holder { #𠮷 = 4; 𝑦 = 5; 𝑧() { return this.#𠮷 + this.𝑦; } }
𐐀: for (;;) break 𐐀;
console.log([object.𐐀(), object["\ud842\udfb7"], renamed, 𐐨, object?.𝑥, new Holder().𝑧()].join());
console.log(Object.keys(object).map(encodeURIComponent).join());
