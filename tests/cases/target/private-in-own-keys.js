// No object has a class's private members while its computed keys run, so each use there throws.
const attempt = (what, f) => { try { f(); console.log(what + " passes"); } catch (e) { console.log(what + " " + e.name); } };
attempt("getter before", () => class { get #a() { return 1; } [{}.#a]() {} });
attempt("getter after", () => class { [{}.#a]() {} get #a() { return 1; } });
attempt("setter", () => class { [{}.#a = 1]() {} set #a(value) {} });
attempt("method", () => class { [(() => ({}).#a)()]() {} #a() {} });
attempt("static method", () => class { [{}.#a]() {} static #a() {} });
attempt("field", () => class { [{}.#a]() {} #a; #b() {} });
attempt("in", () => class { [#a in {}]() {} #a() {} });
var read;
class Later { [(read = (object) => object.#a, "m")]() {} get #a() { return "read later"; } }
console.log(read(new Later()));
