// Parameter properties in class expressions, nested classes, and after `super` in a `try`.
const Pair = class<T> { constructor(public left: T, public right: T = left) {} };
class Outer {
  inner = new (class extends Pair<number> { constructor(public own: string) { super(1) } })("own");
  constructor(public readonly name: string, public readonly = 2, ...rest: number[]) {}
}
class Careful extends Outer {
  constructor(override readonly name: string, protected later = () => name) {
    try { super("from super"); console.log(this.name); } finally {}
  }
}
console.log(JSON.stringify([new Outer("outer"), new Careful("careful")]));
