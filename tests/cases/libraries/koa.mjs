// A Koa app whose handlers find their request through AsyncLocalStorage.
import { once } from 'node:events';
import { Readable } from 'node:stream';
import Koa from 'koa';

const app = new Koa({ asyncLocalStorage: true, keys: ['secret'] });
const visitor = () => app.currentContext.query.name ?? 'world';
// No visitor is answered before all three have come, so their requests overlap.
let arrived = 0, open;
const gate = new Promise((resolve) => { open = resolve; });

app.on('error', (error) => console.log('app error:', error.message));
app.use(async (ctx, next) => {
  await next();
  ctx.set('X-Visitor', visitor());
});
app.use(async (ctx) => {
  if (ctx.query.name && ++arrived === 3) open();
  if (ctx.query.name) await gate;
  if (ctx.path === '/') ctx.body = `Hello ${visitor()}`;
  if (ctx.path === '/json') ctx.body = { sent: (await ctx.req.toArray()).join(''), type: ctx.is('json'), ip: ctx.ip };
  if (ctx.path === '/stream') ctx.body = Readable.from(['a', 'b']);
  if (ctx.path === '/cookie') ctx.cookies.set('id', '1', { signed: true });
  if (ctx.path === '/away') ctx.redirect('/');
  if (ctx.path === '/teapot') ctx.throw(418);
  if (ctx.path === '/bug') throw new Error('on purpose');
});
const server = app.listen(0, '127.0.0.1');
await once(server, 'listening');

async function ask(path, init) {
  const response = await fetch(`http://127.0.0.1:${server.address().port}${path}`, init);
  const headers = [...response.headers].filter(([name]) => name !== 'date').map((pair) => pair.join(': '));
  return [response.status, ...headers, await response.text()].join(' | ');
}
console.log(await ask('/'));
for (const answer of await Promise.all(['Ann', 'Bob', 'Cy'].map((name) => ask(`/?name=${name}`)))) console.log(answer);
console.log(await ask('/json', { method: 'POST', body: '{}', headers: { 'content-type': 'application/json' } }));
for (const path of ['/stream', '/cookie', '/away', '/teapot', '/bug', '/absent']) console.log(await ask(path));
console.log(app.currentContext);
server.close();
