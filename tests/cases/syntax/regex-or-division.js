// A slash is read rightly after every kind of token, even where the wrong reading hides a quote.
const log = console.log, g = 2, of = 8, o = { if: x => x, return: 6, typeof: 4 };
let i = 4;
if (g) /'/.test("'") && log('after if');
while (!g) /"/.exec('');
function f() {} /`/.test('`') && log('after function');
if (g) {} else {} /'/.test("'") && log('after else');
log(o.if(8) / 2 /g, o.return / 3 /g, o?.typeof /g/ 1, of /g/ 1, i++ /g/ 1, [8][0] /g/ 1, '8' /g/ 1, `8` /g/ 1, 8. /g/ 1, (8) /g/ 1);
log(typeof /'/, [...'a'.split(/[/']/)].length, g ? /\/'/.source : 0, /=/.source, 1 / /'/.source.length);
for (const c of /'/.source) log(c);
let fresh
/'/.test("'") && log('after let');
(async () => log(await /'/.source, await 8 /g/ 1))();
