// A server and its clients on the loopback interface and on a Unix socket.
const net = require('net');
const { once } = require('events');
const fs = require('fs');
const listening = async (server, ...place) => { await once(server.listen(...place), 'listening'); return server; };
(async () => {
  const echo = await listening(net.createServer((peer) => peer.pipe(peer)), 0, '127.0.0.1');
  const { port, ...rest } = echo.address();
  console.log(rest, echo.listening);
  const client = net.connect({ port, host: '127.0.0.1' });
  for (const name of ['connect', 'ready', 'finish', 'data', 'end', 'close']) client.on(name, (value) => console.log(name, value, client.readyState));
  client.setEncoding('utf8').write('early', () => console.log('written', client.remotePort === port, client.remoteAddress));
  await once(client, 'data');
  client.end();
  await once(client, 'close');

  const bulk = net.connect(port, '127.0.0.1');
  const payload = Buffer.alloc(8e6, 'abcdefg');
  bulk.end(payload);
  console.log(Buffer.concat(await bulk.toArray()).equals(payload), bulk.bytesRead, bulk.bytesWritten);

  const idle = net.connect(port, '127.0.0.1');
  await once(echo, 'connection');
  await once(idle.setTimeout(5), 'timeout');
  const anonymous = (error) => console.log(error.message.replace(port, 'PORT'), error.code, error.syscall, error.address);
  await listening(net.createServer(), port, '127.0.0.1').catch(anonymous);
  echo.close(() => console.log('server closed'));
  console.log('still open', await new Promise((resolve) => echo.getConnections((_, count) => resolve(count > 0))));
  idle.destroy();
  await once(echo, 'close');
  const refused = net.connect(port, '127.0.0.1').on('error', anonymous);
  console.log(await new Promise((resolve) => refused.on('close', resolve)), await new Promise((resolve) => echo.close((error) => resolve(error.code))));

  const root = fs.mkdtempSync(`${require('os').tmpdir()}/unwait-net-`);
  const shouting = await listening(net.createServer({ allowHalfOpen: true }, (peer) => {
    let text = '';
    peer.on('data', (chunk) => text += chunk).on('end', () => setImmediate(() => peer.end(text.toUpperCase())));
  }), `${root}/socket`);
  for await (const chunk of net.connect(`${root}/socket`).end('half open')) console.log(String(chunk));
  await once(shouting.close(), 'close');
  fs.rmdirSync(root);
  console.log(net.isIP('::1'), net.isIPv4('1.2.3.4'), net.isIP('x'));
  net.createServer().listen(0, '127.0.0.1').unref();
})();
