// Evaluated code sees the variables in scope, with their constness and their dead zones.
"use strict";
var hidden = "outer";
async function evaluate(element, expr) {
  const value = eval(`(${expr})`);
  const isFunction = typeof value === "function";
  const result = await (isFunction ? value(element) : value);
  return result;
}
async function blocks(code) {
  let count = await 1;
  const fixed = 2;
  { let hidden = await "inner"; }
  {
    const fixed = await 3;
    class Local {}
    var seen = eval(await code);
    count += await 10;
  }
  let later = await 4;
  return [typeof seen === "function" ? seen() : seen, count];
}
async function turns(code) {
  const made = [];
  for (const item of [1, 2]) made.push(eval(await code));
  return made.map((each) => each());
}
async function caught(code) {
  try { await Promise.reject(5); } catch (error) { await 0; eval(code); return error; }
}
async function nested(code) {
  const a = await "a", b = "b";
  return (async (b) => {
    const c = await "c"
    return [code].map((text) => eval(text));
  })("own b");
}
async function shadowing(code) {
  let v = "a";
  { let v = await "b"; eval(code); await 0; var inner = v; }
  return v + inner;
}
async function lineStart(code) {
  const c = await 1;
  if (c) { var seen = 0
    eval(code) }
  return seen;
}
async function closures(code) {
  function declared() { try { return eval(code); } catch (error) { return error.name; } }
  const made = [];
  for (const item of [1, 2]) made.push(await { run: () => { try { return eval(code); } catch (error) { return error.name; } } });
  const seen = [declared(), made[0].run()];
  const fixed = await "fixed";
  let loose;
  await 0;
  return [seen, declared(), made.map((each) => each.run())];
}
async function madeEarly(code) {
  const made = (() => eval(code))();
  const outcome = made();
  let late = await 1;
  return outcome;
}
const page = { evaluate: (f, code) => new Function(`"use strict"; return ${f}`)()(code) };
async function sent(code) {
  const before = await 1;
  const result = await (async () => page.evaluate(async (expr) => { const value = eval(expr); return await value; }, code))();
  let after = result;
  return after;
}
const holder = { __proto__: { up: "up" }, id: "id", async m(code) { const c = await 1; return eval(code); } };
const runs = [
  [(code) => evaluate(7, code), "element + 1", "value", "typeof isFunction", "result", "e => e * 2",
    "() => typeof value + isFunction", "() => result", "() => { value = 1; }", "() => { const result = 1; return result; }"],
  [blocks, "fixed", "fixed = 1", "count = 5", "hidden", "typeof later", "later = 1", "Local.name",
    "() => count++", "var count = 9; count", "arguments.length"],
  [turns, "() => item"],
  [caught, "error++"],
  [nested, "a + b + c", "a = 1", "c = 1"],
  [shadowing, "v += '!'"],
  [closures, "fixed", "typeof loose", "loose += 1", "fixed = 1", "item"],
  [madeEarly, "() => late", "() => late = 2", "() => 3"],
  [sent, "typeof before + typeof result + typeof after", "value"],
  [lineStart, "seen = c"],
  [(code) => holder.m(code), "this.id + c + arguments.length"],
];
(async () => {
  for (const [run, ...codes] of runs) {
    for (const code of codes) console.log(code, "->", await run(code).then(String, (error) => error.name));
  }
})();
