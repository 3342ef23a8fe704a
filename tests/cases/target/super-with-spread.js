// super calls take spreads and trailing commas, in classes and in objects that are spread or computed.
class Base { constructor(...all) { this.all = all; } join(...parts) { return this.all.concat(parts).join(""); } }
class Kid extends Base {
  constructor(first, { skip = 0 } = {}, ...rest) { super(...rest.slice(skip), first, ...`${first}`,); }
  join(...parts) { return super.join(...parts, "!") + super["join"]?.(...parts); }
}
console.log(new Kid(12, { skip: 1 }, "a", "b").join("x"));
const parent = { greet(...who) { return this.word + who.join("+"); } };
const child = { __proto__: parent, ...{ word: "hi " }, ["gr" + "eet"](...who) { return super.greet(...who, "all"); } };
console.log(child.greet("a") + " " + ({ ...child, word: "yo " }).greet("b"));
