// With u, a search never starts or ends inside a pair.
const text = "a😀b😁😁é", show = parts => parts.map(encodeURIComponent).join();
console.log(show(text.match(/./gu)));
console.log(show(text.match(/[^😀a]+/gu)) + " " + show(text.match(/\W/gu)) + " " + show(text.split(/[😀-😁]+/u)));
console.log([/^[^😀]/u.test("😀"), /[^😀]/u.test("😀"), /(?!😀)./u.test("😀"), /^\S{2}$/u.test("😀😁"), /^😁{2}$/u.test("😁😁"), /\ude00/u.test("😀")].join());
console.log([/^\u{10400}$/iu.test("𐐨"), /^[^\u{10400}]$/iu.test("𐐨"), /^(.)\1$/u.test("😀😀"), /^\u{31}{2}$/u.test("11")].join());
