// A field's key belongs to the statement around its class, which must close the iterator.
const items = name => ({ [Symbol.iterator]: () => ({ next: () => ({}), return() { console.log("closed", name); return {}; } }) });
const fail = () => { throw "failure"; };
let a;
async function declared() { class K { [typeof ([[] = await 0] = items("declared"))] } }
async function expression() { return class { static [typeof ([a = fail(await 0)] = items("expression"))] = 1 }; }
async function plain() { class K { [typeof ([a = fail()] = items("plain"))] } }
function* stopped() { class K { [typeof ([a = yield] = items("stopped"))] } }
const generator = stopped();
generator.next();
generator.return();
for (const f of [declared, expression, plain]) f().catch(() => console.log("rejected", f.name));
