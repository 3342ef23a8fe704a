const { once } = require('events');
const { spawn } = require('child_process');
const attempt = (run) => { try { console.log(run()); } catch (error) { console.log(error.code, error.message); } };
async function stop(code) {
  const child = spawn(process.execPath, ['-e', `${code}; require('net').createServer().listen(0, '127.0.0.1', () => console.log('ready'))`]);
  child.stdout.on('data', (line) => { console.log(`${line}`.trim()); child.kill(); });
  console.log(await once(child, 'close'));
}
(async () => {
  const server = require('net').createServer().listen(0, '127.0.0.1');
  process.on('SIGUSR2', () => console.log('heard'));
  for (let i = 0; i < 2; i++) {
    console.log(process.kill(process.pid, 'SIGUSR2'));
    console.log(await once(process, 'SIGUSR2'));
  }
  server.close();
  attempt(() => process.on('SIGKILL', () => {}));
  attempt(() => process.kill(process.pid, 'SIGNOPE'));
  attempt(() => process.kill());
  attempt(() => process.kill(process.pid, 0));
  process.on('SIGNED_IN', console.log).emit('SIGNED_IN', 'no signal');
  await stop(`process.on('SIGTERM', () => process.exit(3))`);
  await stop(`process.once('SIGTERM', () => console.log('the next one ends it'))`);
  console.log([1, -1, 1.5, '1', 1e10].map(require('tty').isatty));
})();
