// The file may declare its own Object, Symbol, TypeError and Function, even with const.
const early = first();
const Object = 'O', Symbol = 'S', TypeError = 'T', Function = 'F', Error = 'E';
let Promise = 'P';
async function first() { return await 'first'; }
class A { async *m() { yield* [1]; } }
early.then(async v => { for await (const x of new A().m()) console.log(v, x, Object + Symbol + TypeError + Function + Error + Promise);
  try { for await (const x of 5); } catch (e) { console.log(e.name); } });
