// Every way of writing an async arrow keeps its parameters and its body.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ':', String(v)); },
    function (e) { console.log(label + ': threw', e.name); });
}
const all = [
  async x=>x, async(x)=>x, async x => ({ x }).x, async (x,) => { return x }, async (...[x]) => x, async /* a */ x /* b */ => /* c */ x,
  async x => // d
    x,
  async (
    x // e
  ) => (0, x), async x => async y => x, async x => x ? await x : 0, async x => x in [, 1] && x, async of => of, async x=>`${x}`.length,
];
t('values', async () => { const out = []; for (const f of all) { const v = await f(1); out.push(typeof v === 'function' ? await v() : v); } return out; });
t('in a conditional', () => (0 ? async () => 'a' : async () => 'b')());
t('in a default', () => ((f = async () => 'default', g = 1) => f())());
t('in a for head', () => { for (var f = async () => 'head', i = 0; i < 1; i++); return f(); });
