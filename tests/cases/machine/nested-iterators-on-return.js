// A generator that is told to return inside nested patterns closes the outer iterator even if closing the inner one throws.
function endless(name, fails) {
  const iterator = {
    next: () => ({ done: false, value: undefined }),
    return() { console.log("close " + name); if (fails) throw name; return {}; }
  };
  return { [Symbol.iterator]: () => iterator };
}
function* nested(a) { [[a = yield] = endless("inner", true)] = endless("outer", true); }
const generator = nested();
generator.next();
try { generator.return(); } catch (error) { console.log("threw " + error); }
