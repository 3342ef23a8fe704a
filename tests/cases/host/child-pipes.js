// One child's output is another's input, and no byte goes astray, however late the second reads.
const { spawn } = require('child_process');
const { once } = require('events');
const output = async (child) => `${Buffer.concat(await child.stdout.toArray())}`.trim();
(async () => {
  const numbers = spawn('seq', ['100000']);
  const exited = once(numbers, 'exit');
  const count = spawn('sh', ['-c', 'wc -l'], { stdio: [numbers.stdout, 'pipe', 'inherit'] });
  console.log(count.stdin, await output(count), await exited);

  const upper = spawn('tr', ['a-z', 'A-Z']);
  const echo = spawn('echo', ['hello'], { stdio: ['ignore', upper.stdin, 'inherit'] });
  await once(echo, 'close');
  upper.stdin.end('there');
  console.log(await output(upper));
})();
