// yield works inside templates, spreads, computed keys, chains and powers.
function* talk() {
  const object = { [yield "key"]: `${yield "a"}-${yield "b"}`, ...(yield "spread"), list: [0, ...(yield "list"), yield "last"] };
  object.power = (yield "base") ** (yield "exponent");
  object.chain = (yield "holder")?.[yield "name"] ?? (yield "fallback");
  return JSON.stringify(object);
}
const answers = [undefined, "k", 1, 2, { s: 3 }, [4, 5], 6, 2, 5, {}, "none", "used"], it = talk();
console.log(answers.map(answer => it.next(answer).value).join(" "));
