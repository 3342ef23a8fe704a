// After each kind of I/O callback come its ticks, its promise jobs, its immediates, and then its timers.
const fs = require('fs');
const net = require('net');
const { execFile } = require('child_process');
const after = (label, next) => () => {
  console.log(label);
  setTimeout(() => { console.log('  timer'); next(); }, 0);
  setImmediate(() => console.log('  immediate'));
  Promise.resolve().then(() => console.log('  job'));
  process.nextTick(() => console.log('  tick'));
};
const server = net.createServer((peer) => peer.pipe(peer));
function talk() {
  server.listen(0, '127.0.0.1', () => {
    const client = net.connect(server.address().port, '127.0.0.1', after('connect', () => client.write('x')));
    client.on('data', after('data', () => client.end()));
    client.on('end', () => server.close(() => execFile('true', (error) => console.log('child', error))));
  });
}
fs.stat(__filename, after('stat', () => fs.createReadStream(__filename).on('data', after('file data', talk))));
