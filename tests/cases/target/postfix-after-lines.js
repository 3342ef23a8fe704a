// A line break inside its operand does not cut off a postfix operator.
class A {}
A.prototype.n = 5;
class B extends A {
  #count = 1;
  run() {
    const before = super. // the parent's
      n++;
    super[
      "n"
    ]--;
    this
      .#count++;
    return [before, this.n, this.#count];
  }
}
console.log(new B().run().join());
