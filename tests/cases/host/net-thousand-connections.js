// An echo server holds a thousand connections at once.
const net = require('net');
const COUNT = 1000;
let open = 0, most = 0;
const server = net.createServer((peer) => {
  most = Math.max(most, ++open);
  peer.on('close', () => open--).pipe(peer);
});
const exchange = (socket, text) => new Promise((resolve) => socket.once('data', (reply) => resolve(String(reply) === text)).write(text));
server.listen({ port: 0, host: '127.0.0.1', backlog: COUNT }, () => {
  const clients = Array.from({ length: COUNT }, () => net.connect(server.address().port, '127.0.0.1'));
  Promise.all(clients.map((socket, i) => exchange(socket, `client ${i}`))).then((results) => {
    console.log('echoed', results.filter(Boolean).length, 'held', most);
    clients.forEach((socket) => socket.end());
    server.close(() => console.log('closed'));
  });
});
