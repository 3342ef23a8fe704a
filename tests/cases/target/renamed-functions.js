// A function keeps its name when its variable must get another.
var g = 1;
function plain(a = g) { function g(d) {} return g; }
function* paused(a = g) { function g(d) {} yield g; }
function lowered(a = g) { async function g(d) {} return g; }
const arrow = (a = g) => { function* g(d) {} return g; };
function* special() { function arguments(d) {} yield arguments; }
for (const f of [plain(), paused().next().value, lowered(), arrow(), special().next().value]) console.log(f.name, f.length);
function hoisted({ seen = () => g, ...rest }) { const before = g; if (true) function g() {} return [seen(), before, typeof g]; }
function unused({ seen = () => g, ...rest }) { { function g() {} } return seen(); }
console.log(hoisted({}).join(), unused({}));
(async function (a = g) { function g() {} await 0; console.log(g.name, a); })();
