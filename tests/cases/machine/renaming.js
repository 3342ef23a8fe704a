// Variables that move out of their blocks keep apart, and functions keep the names they give.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ":", String(v)); },
    function (e) { console.log(label + ": threw", e.name || e); });
}
const x = 'outer';
t('free name', async () => { { const x = await 'inner'; } return x; });
t('siblings', async () => { let s = ''; { let v = await 'a'; s += v; } { let v; await 0; s += v; } return s; });
t('captured siblings', async () => { let f; { const v = await 'a'; f = () => v; } { const v = await 'b'; return f() + v; } });
t('function name', async f => { { const f = () => {}, g = class {}; await 0; return f.name + g.name; } });
t('default name', async f => { { const { f = function () {} } = await {}; return f.name; } });
t('shorthand', async v => { { let v = await 1; ({ v = 5 } = { v: v + 1 }); return JSON.stringify({ v }); } });
t('proto shorthand', async () => { const __proto__ = await []; return Object.keys({ __proto__, a: await 1 }); });
t('no name', async () => (await 1 ? function () {} : await 0).name === '');
t('class in object', async () => { const k = 'c', o = { a: class {}, [k]: class {}, b: await 1 }; return o.a.name + o.c.name; });
t('function under if', async () => { if (true) function g() { return 'g'; } await 0; return g(); });
t('hidden by an async function', function () { { async function h() {} { function h() {} } } return typeof h; });
t('let arguments', async function () { let arguments = await 'own'; return arguments; });
t('var in copied code', async () => { if (true) { var { a } = { a: 1 }, b, [c] = [2]; } for (var k in { z: 1 }); await 0; return [a, b, c, k]; });
