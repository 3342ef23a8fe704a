// Tagged templates work in defaults, fields, keys and loops, and lowering leaves their sites distinct.
const sites = [], tag = (s, ...v) => (sites.indexOf(s) < 0 && sites.push(s), s.join("_") + v.join(""));
function withDefault(a = tag`default${1}`) { return a; }
class Styled { static css = tag`static`; own = tag`own${this.constructor.css}`; [tag`key`]() { return tag`method`; } }
for (const turn of [1, 2]) console.log([withDefault(), new Styled().own, new Styled().key(), tag`turn${turn}`].join());
console.log(String(sites.length));
const raw = s => JSON.stringify([s, s.raw]);
console.log(raw`` + raw`\u{1F600}\01${0}"\"`.replace(/[^ -~]/g, "?"));
