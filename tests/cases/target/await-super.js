// super reads, writes and calls with spread work in async methods, arrows and generators.
class Base { add(...n) { return n.reduce((a, b) => a + b, this.start); } static id() { return this.tag; } }
Base.prototype.level = 1;
class Kid extends Base {
  start = 10; static tag = "kid";
  later = async () => super.add(await 5);
  async add(...n) { super.level += await 4; return super.add(...n, await 1) + ":" + this.level; }
  async *each() { yield super[await "add"](1); yield super.none?.(await 2); }
  static async id() { return (async () => super.id(await 0))(); }
}
(async () => {
  const kid = new Kid(), each = kid.each();
  console.log([await kid.add(2, 3), await kid.later(), (await each.next()).value, (await each.next()).value, await Kid.id()].map(String).join());
})();
