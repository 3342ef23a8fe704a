// Private members work in chains, tags, spreads, patterns, powers and logical assignments.
class Cell {
  #value = 2; #next = null; #items = [1, 2];
  #show(...parts) { return this.#value + ":" + parts.join("/"); }
  #tag = function (s) { return s[0] + this.#value; };
  run(other) {
    this.#value **= 3; this.#next ??= other; this.#next &&= this.#next;
    ({ a: other.#value, ...this.#items } = { a: 5, b: 6 });
    return [this.#next?.#value, other.#next?.#value.x, this.#next?.#show(...[1, 2]), other.#show?.(0), this.#tag`t`, this.#items.b, (other?.#show)(9)];
  }
}
console.log(new Cell().run(new Cell()).map(String).join());
