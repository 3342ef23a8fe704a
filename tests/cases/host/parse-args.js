const { parseArgs } = require('util');
const options = {
  force: { type: 'boolean', short: 'f' },
  verbose: { type: 'boolean', short: 'v', multiple: true },
  out: { type: 'string', short: 'o', default: 'a.out' },
  tag: { type: 'string', multiple: true },
};
function show(config) {
  try { console.log(JSON.stringify(parseArgs(config))); } catch (error) { console.log(error.code, error.message); }
}
const lines = ['', '-fvv', '-vofile x', '-fo file', '--out=a=b --tag 1 --tag=', '--out', '-o', '-o -f', '--out --force', '--out -', '--force=yes',
  '--nope', '-fx', '--nope=1 y', 'a -- -f --', '--no-force --no-verbose', '--no-out', '--=', '--__proto__=1', '--toString', '-o=1'];
for (const line of lines) {
  const args = line.split(' ').filter(Boolean);
  show({ args, options });
  show({ args, options, allowPositionals: true, allowNegative: true });
  show({ args, options, strict: false, tokens: true });
}
for (const a of [null, {}, { type: 'number' }, { type: 'string', short: 'ab' }, { type: 'string', default: 1 }, { type: 'boolean', multiple: 1 },
  { type: 'string', multiple: true, default: 'x' }, { type: 'string', multiple: true, default: [true] }]) show({ args: [], options: { a } });
show({ args: 'x' });
show({ strict: 'no' });
console.log(parseArgs());
