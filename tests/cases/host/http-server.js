// What a server sends, byte for byte, for what a client sends.
const http = require('node:http');
const net = require('net');
const { once } = require('events');
const { Readable, pipeline } = require('stream');
const attempt = (run) => { try { run(); } catch (error) { console.log(error.code, error.message); } };
const routes = {
  '/': (req, res) => res.end('héllo'),
  '/empty': (req, res) => res.end(),
  '/head-first': (req, res) => res.writeHead(201, 'Made', { 'X-List': ['a', 'b'], 'X-Number': 1 }).end('x'),
  '/raw-list': (req, res) => res.writeHead(200, ['Set-Cookie', 'a=1', 'Set-Cookie', 'b=2']).end(),
  '/pieces': (req, res) => { res.write('one'); res.write(''); setImmediate(() => { res.addTrailers({ Sum: 2 }); res.end('74776f', 'hex'); }); },
  '/no-content': (req, res) => { res.statusCode = 204; res.end('dropped'); },
  '/close': (req, res) => res.setHeader('Connection', 'close').end('bye'),
  '/slow': (req, res) => setImmediate(() => setImmediate(() => res.end('slow'))),
  '/piped': (req, res) => pipeline(Readable.from(['a']), res, (error) => console.log('piped', error)),
  async '/echo'(req, res) {
    const body = (await req.toArray()).join('');
    res.end(JSON.stringify([req.method, req.httpVersion, req.headers, req.rawHeaders.length, req.trailers, req.complete, body]));
  },
  '/events'(req, res) {
    for (const name of ['finish', 'close']) res.on(name, () => console.log(name, res.writableFinished));
    console.log(res.headersSent, res.writableEnded, res.req === req, res.socket === req.socket);
    res.end('x', () => console.log('callback'));
    console.log(res.headersSent, res.writableEnded, res.finished);
  },
  '/misuse'(req, res) {
    attempt(() => res.setHeader('a b', 1));
    attempt(() => res.setHeader('a', 'x\r\nb: y'));
    attempt(() => res.setHeader('a'));
    attempt(() => res.writeHead(42));
    attempt(() => res.writeHead(200, 'a\nb'));
    res.statusMessage = '';
    res.setHeader('A', 1).appendHeader('a', '2').setHeader('Gone', 1).removeHeader('gone');
    console.log(res.getHeaders(), res.getHeaderNames(), res.hasHeader('a'));
    res.flushHeaders();
    attempt(() => res.setHeader('late', 1));
    attempt(() => res.writeHead(200));
    attempt(() => res.write(1));
    res.on('error', (error) => console.log(error.code)).end();
    res.end();
    res.write('late');
  },
  '/abandoned'(req, res) {
    req.on('error', (error) => console.log('request', error.code, error.message, req.complete)).resume();
    res.on('close', () => { console.log('response closed', res.writableFinished); server.emit('abandoned'); });
    client.destroy();
  },
};
const server = http.createServer((req, res) => routes[req.url](req, res));
let client;
const get = (path, rest = '') => `GET ${path} HTTP/1.1\r\nHost: h\r\n${rest}\r\n`;
const LAST = get('/empty', 'Connection: close\r\n');
async function exchange(...pieces) {
  client = net.connect(server.address().port, '127.0.0.1').setEncoding('latin1');
  let text = '';
  client.on('data', (piece) => { text += piece; });
  const closed = once(client, 'close');
  for (const piece of pieces) await new Promise((resolve) => client.write(piece, 'latin1', () => setImmediate(resolve)));
  await closed;
  console.log(text.replace(/Date: \w+, .* GMT/g, 'Date').replaceAll('\r\n', '|'));
}
server.listen(0, '127.0.0.1', async () => {
  for (const path of ['/', '/head-first', '/raw-list', '/pieces', '/no-content', '/piped', '/events', '/misuse']) await exchange(get(path) + LAST);
  await exchange(get('/close'));
  await exchange(get('/').replace('GET', 'HEAD') + get('/slow') + get('/') + LAST);
  await exchange('GET / HTTP/1.0\r\n\r\n');
  await exchange(...get('/echo', 'A: 1 \r\na: é\r\nEmpty:\r\nCookie: x\r\nCookie: y\r\nAge: 1\r\nAge: 2\r\nSet-Cookie: z\r\nConstructor: c\r\n'), LAST);
  await exchange(get('/echo', 'Transfer-Encoding: chunked\r\n').replace('GET', 'POST'), '2\r\nab\r\n1\r', '\nc\r\n0\r\nSum: 3\r\n\r\n', LAST);
  await exchange(get('/echo', 'Expect: 100-continue\r\nContent-Length: 2\r\n'), 'ok', LAST);
  await exchange(get('/', 'Expect: more\r\n') + LAST);
  await exchange(get('/', 'Content-Length: 300000\r\n') + 'x'.repeat(300000) + LAST);
  await exchange(get('/', 'Connection: Upgrade, close\r\nUpgrade: none\r\n'));
  for (const bad of ['nonsense\r\n\r\n', 'GET / HTTP/1.1\r\n\r\n', get('/', 'Bad Name: 1\r\n'), get('/', 'A: 1\rB: 2\r\n'), get('/', `Big: ${'x'.repeat(17000)}\r\n`),
    get('/', 'Content-Length: 1\r\nContent-Length: 2\r\n'), get('/', 'Content-Length: 1\r\nTransfer-Encoding: chunked\r\n')]) await exchange(bad);
  await new Promise((resolve) => {
    client = net.connect(server.address().port, '127.0.0.1');
    client.write(get('/abandoned', 'Content-Length: 9\r\n') + 'part');
    server.once('abandoned', resolve);
  });
  await new Promise(setImmediate);
  server.on('upgrade', (req, socket, rest) => socket.end(`${req.headers.upgrade} ${rest}`));
  await exchange(get('/', 'Connection: Upgrade\r\nUpgrade: chat\r\n') + 'early');
  server.on('clientError', (error, socket) => socket.end(error.code));
  await exchange('nonsense\r\n\r\n');
  server.close(() => console.log('closed', http.METHODS.includes('M-SEARCH'), http.STATUS_CODES[418]));
});
