// An await that starts a statement, and needs parentheses, does not join the line before it.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ':', String(v)); },
    function (e) { console.log(label + ': threw', e.name); });
}
t('all', async () => {
  const log = [], f = () => log.push('called')
  let n = f
  await 1 + log.push('sum')
  n = f
  await 0 || log.push('or')
  if (n) await 1 && log.push('if')
  else await 1 && log.push('else')
  label: await 1 ? log.push('label') : 0
  switch (1) { case 1: n = f
    await 1 in [] , log.push('case') }
  do await 1 && log.push('do'); while (0)
  let i = 0
  n = 1 + await i++
  (log.push('after update'))
  return log
});
