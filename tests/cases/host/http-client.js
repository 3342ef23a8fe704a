// What a client sends, and what it makes of each answer.
const http = require('http');
const net = require('net');
const { once } = require('events');
const { AsyncLocalStorage } = require('async_hooks');
const { Readable } = require('stream');
const { pipeline } = require('stream/promises');
const OK = 'HTTP/1.1 200 OK\r\n';
const answers = {
  '/chunks': `${OK}Transfer-Encoding: chunked\r\n\r\n1\r\na\r\n0\r\nSum: 1\r\n\r\n`,
  '/until-closed': 'HTTP/1.0 404\r\n\r\nall',
  '/hints': `HTTP/1.1 103 Early Hints\r\n\r\n${OK}Content-Length: 1\r\nConnection: close\r\n\r\nx`,
  '/hang-up': '',
  '/cut-short': `${OK}Content-Length: 9\r\n\r\npart`,
  '/cut-chunk': `${OK}Transfer-Encoding: chunked\r\n\r\n9\r\npart`,
  '/nonsense': 'nonsense\r\n\r\n',
  '/two-lengths': `${OK}Content-Length: 1\r\nContent-Length: 2\r\n\r\nab`,
};
const raw = net.createServer((socket) => socket.on('error', () => {}).once('data', (head) => socket.end(answers[`${head}`.split(' ')[1]])));
let connections = 0;
const server = http.createServer(async (req, res) => {
  if (req.url === '/silent') return;
  if (req.url === '/mirror') return req.pipe(res);
  const body = (await req.toArray()).join('');
  res.end(`${req.method} ${req.url} ${req.rawHeaders.join().replace(/:\d+/, '')} ${body}`);
}).on('connection', () => connections++).on('upgrade', (req, socket) => socket.end('HTTP/1.1 101 Go\r\nConnection: Upgrade\r\nUpgrade: chat\r\n\r\nhello'));
function outcome(req) {
  const log = [];
  req.on('error', (error) => log.push(`error ${error.code}`)).on('information', (info) => log.push(info.statusCode));
  return new Promise((resolve) => {
    req.on('close', () => req.res || resolve(log.join(' ')));
    req.on('response', (res) => {
      log.push(res.statusCode, res.statusMessage);
      res.on('data', (piece) => log.push(`${piece}`)).on('end', () => log.push(JSON.stringify(res.trailers)));
      res.on('error', (error) => log.push(error.message, res.complete)).on('close', () => setImmediate(() => resolve(log.join(' '))));
    });
  });
}
const show = async (req) => console.log(await outcome(req));
(async () => {
  await Promise.all([raw, server].map((each) => once(each.listen(0, '127.0.0.1'), 'listening')));
  const [rawUrl, url] = [raw, server].map((each) => `http://127.0.0.1:${each.address().port}`);
  for (const path in answers) await show(http.get(rawUrl + path, { agent: false }));
  await show(http.get(`${url}/a?b#c`));
  await show(http.get(new URL(url.replace('//', '//me:p%40ss@')), { headers: { 'X-A': [1, 2] } }));
  await show(http.request({ host: '127.0.0.1', port: server.address().port, method: 'post' }).end('body'));
  await show(http.request(url, { method: 'HEAD' }).end());
  await show(http.request(url, { method: 'PUT' }).end());
  await show(Readable.from(['a', 'b']).pipe(http.request(url, { method: 'POST' })));
  const expecting = http.request(url, { method: 'POST', headers: { Expect: '100-continue' } });
  await show(expecting.on('continue', () => expecting.end('now')));
  console.log('connections', connections);

  const storage = new AsyncLocalStorage();
  const agent = new http.Agent({ keepAlive: true, maxSockets: 2 });
  const stores = await Promise.all([1, 2, 3, 4, 5].map((id) => storage.run(id, () =>
    new Promise((resolve) => http.get(url, { agent }, (res) => res.resume() && resolve(storage.getStore()))))));
  console.log(stores, 'connections', connections);

  const upload = http.request(`${url}/mirror`, { method: 'POST' });
  const sent = pipeline(Readable.from(Array(64).fill(Buffer.alloc(65536))), upload);
  let size = 0;
  for await (const piece of (await once(upload, 'response'))[0]) size += piece.length;
  console.log(size, await sent);

  const slow = http.get(`${url}/silent`, { timeout: 20 }).on('timeout', () => slow.destroy());
  await show(slow);
  await show(http.get(`${url}/silent`, { signal: AbortSignal.timeout(20) }));
  await show(http.get(url, { signal: AbortSignal.abort() }));
  await show(http.get(url).destroy());
  const [res, socket, rest] = await once(http.get(url, { headers: { Connection: 'Upgrade', Upgrade: 'chat' } }), 'upgrade');
  console.log(res.statusCode, rest + (await socket.toArray()).join(''));
  for (const bad of [['https://127.0.0.1'], [url, { path: '/a b' }], [url, { method: 'a b' }], [url, { headers: { a: '\n' } }], ['nope']]) {
    try { http.request(...bad); } catch (error) { console.log(error.code); }
  }
  await once(raw.close(), 'close');
  await show(http.get(rawUrl));
  console.log(await (await fetch(url, { method: 'POST', body: new Blob(['by ', 'fetch']) })).text().then((text) => text.slice(-8)));
  server.close(() => console.log('closed'));
})();
