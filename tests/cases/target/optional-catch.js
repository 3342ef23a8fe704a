// A catch without a binding hides no variable, also when nested, in generators and beside await.
var e = "e", error = "error", _ = "_", _unused = "unused";
try { throw 1; } catch { try { throw 2; } catch { console.log([e, error, _, _unused].join()); } }
function* retry() { for (let i = 0; i < 2; i++) try { yield i; } catch { yield () => i; } }
const it = retry();
it.next();
console.log(String(it.throw().value()));
(async () => { try { await Promise.reject(); } catch { await 0; console.log(e); } finally { console.log("end"); } })();
