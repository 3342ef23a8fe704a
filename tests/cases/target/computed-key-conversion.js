// A computed key is converted once, before its value runs, and later members see no half-made object.
const log = [], key = k => ({ toString() { log.push("key " + k); return k; } }), value = v => (log.push("value " + v), v);
const made = { a: value(0), [key("b")]: value(1), c: value(2), [key("d")]() {}, get [key("e")]() { return 5; }, [key("a")]: value(3) };
console.log(log.join());
console.log(Object.keys(made).join() + " " + made.a + made.e);
const nest = n => ({ [n]: n ? nest(n - 1) : null, ["n" + n]: n });
console.log(JSON.stringify(nest(1)));
const first = () => ({ [(1, "x")]: 1 }).x;
({ ["statement"]: console.log(String(first())) });
