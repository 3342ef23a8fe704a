// Every form of optional call keeps its receiver, and evaluates it once.
let reads = 0;
const inner = { id: "inner", who(...a) { return this.id + a.join(""); } }, outer = { get inner() { reads++; return inner; } };
const key = "who";
console.log([outer.inner.who?.(), outer?.inner.who(), outer.inner?.[key]?.(1), (outer.inner?.who)(2), (outer?.inner.who)?.(3)].join());
console.log([outer?.inner?.who(...[4, 5]), outer.inner.who?.(...[6], 7), (outer?.inner.who)(...[8]), (outer.inner?.who)`t`].join());
let moving = inner;
console.log(moving.who?.(moving = null) + " " + moving?.who(moving = inner) + " " + reads);
console.log([(0, inner?.id)?.length, "abc"?.toUpperCase?.(), 1?.toFixed(1), true ?.5 : 1].join());
