// Private members and `super` keep their receivers in chains, tags, spreads and logical assignments.
class Base { who(...rest) { return this.name + rest.length; } get me() { return this; } }
class Kid extends Base {
  name = "kid"; #none; #next = this; #count = 2;
  #field = function () { return this.name; };
  #method(...rest) { return this.name + rest.length; }
  get #getter() { return this.#field; }
  swap(other) { [this.#none, other.#count = 7] = [3]; return [this.#none, this.#count]; }
  run(other, nothing) {
    return [
      other?.#method(1), nothing?.#method(1), other?.#next.#next?.#field(), nothing?.a.#next.name, this.#none?.(), this.#field?.(),
      this.#method?.(1, 2), (other?.#field)(), (this.#method)(), other.#getter(), this.#method`a${1}`, this.#field`a`, other.#method(...[1, 2, 3]),
      super.who?.(), super.none?.(), super.me?.#count, super.who`a`, super["who"](...[1]), (super.who)(),
      this.#none ??= 1, other.#next.#count **= 3, this.#count &&= 5, super.name ||= "x", this.swap(other),
    ];
  }
}
const kid = new Kid();
console.log(kid.run(kid, null).join("|"));
if (!kid) ; else[kid.a, kid.b] = [1, 2];
console.log(kid.a + kid.b);
