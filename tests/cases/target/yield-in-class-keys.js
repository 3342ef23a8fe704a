// Keys and heritage may yield, and generator methods may be private, static and computed.
function* build() {
  return class extends (yield "base") {
    static [yield "static"] = 1;
    *#hidden(...n) { yield* n; }
    *[yield "method"]() { yield* this.#hidden(...super.numbers()); }
  };
}
const it = build();
const asked = [it.next(), it.next(class { numbers() { return [1, 2]; } }), it.next("one")].map(({ value }) => value);
const Made = it.next("all").value;
console.log([...asked, Made.one, ...new Made().all()].join());
