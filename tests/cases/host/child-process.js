// Children that succeed, fail, are fed, are killed, or cannot start.
const { spawn, exec, execFile } = require('child_process');
const { once } = require('events');
const { promisify } = require('util');
const show = (error) => console.log(error.message, { ...error });
(async () => {
  console.log(await promisify(execFile)('printf', ['%s|', 'a b', '$HOME;']));
  console.log(await promisify(exec)('echo "$WORD in $(pwd)"; echo warning >&2', { cwd: '/', env: { WORD: 'é' } }));
  await promisify(exec)('echo out; echo bad >&2; exit 3').catch(show);
  await promisify(execFile)('unwait-no-such-program', ['x']).catch(show);
  await promisify(execFile)('sleep', ['60'], { timeout: 5 }).catch(show);
  await promisify(execFile)('sleep', ['60'], { signal: AbortSignal.timeout(5) }).catch((error) => console.log(error.name));
  await promisify(execFile)('yes', { maxBuffer: 6 }).catch(show);
  await new Promise((resolve) => execFile('printf', ['hi'], { encoding: 'buffer' }, (...values) => resolve(console.log(values))));

  const filter = spawn('tr', ['a-z', 'A-Z']).on('spawn', () => console.log('spawned', typeof filter.pid));
  const closed = once(filter, 'close');
  filter.stdin.end('piped text');
  for await (const chunk of filter.stdout) console.log(String(chunk));
  console.log(await closed, filter.exitCode, filter.kill());
  const sleeper = spawn('sleep', ['60'], { stdio: 'ignore' });
  console.log(sleeper.stdout, sleeper.kill('SIGKILL'), await once(sleeper, 'exit'), sleeper.killed);
  console.log(await once(spawn('echo inherited; echo unread >&2', { shell: true, stdio: ['ignore', 'inherit', 'pipe'] }), 'close'));
  spawn('unwait-no-such-program').on('error', (error) => console.log(error.code)).on('exit', () => console.log('no exit')).on('close', console.log);
})();
