// Keywords used as property and method names start no statement.
const o = { do: 1, while: 2, else: 3, case: 4, for(x) { return x; }, import: 5, export: 6, static: 7, using: 8, async f() { return await this.do; } };
class A { for(of) { return of; } catch() {} while() {} async if() { return 'if'; } else() {} function() {} async do() { return 'do'; } case = 1; async default() { return 'default'; } }
o.do
async function main() { console.log(await o.f(), o.for(o.while) / 2, await new A().if(), await new A().do(), await new A().default(), o
  .else, new A().for(1)); }
main();
