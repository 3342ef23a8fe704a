// Declarations of a module keep their names, lengths and tags.
import * as self from './module-declarations.mjs';
export default async function (a, b = 1) { return 'default ' + await a; }
export async function* items(a, b) { yield a; }
export class Service { static async make() { return new this(); } }
async function replaced() { return 'first'; }
const first = replaced;
replaced = () => 'second';
for (const f of [self.default, items, first]) console.log(f.name, f.length, f[Symbol.toStringTag]);
console.log(items() instanceof items);
Promise.all([self.default(1), items(2).next(), first(), Service.make()]).then(r => console.log(r[0], r[1].value, r[2], r[3] instanceof Service));
