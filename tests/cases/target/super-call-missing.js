// The arguments of a `super` method are evaluated before it turns out to be missing.
const note = (text) => (console.log(text), text);
const attempt = (f) => { try { console.log(f()); } catch (e) { console.log(e.name); } };
class Parent { join(a, b) { return this.start + a + b; } }
class Child extends Parent {
  start = "<";
  missing() { return super.missing(note("argument")); }
  computed() { return super[note("key")](note("argument")); }
  optional() { return super.missing?.(note("skipped")); }
  found() { return (super.join)(note("a"), /* second */
    note("b")) + super.join?.(1, 2); }
}
for (const key of ["missing", "computed", "optional", "found"]) attempt(() => new Child()[key]());
attempt(() => ({ m() { return super.m(note("in an object")); } }).m());
