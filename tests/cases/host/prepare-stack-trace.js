function inner() {
  const holder = {};
  Error.prepareStackTrace = (_, sites) => sites;
  Error.captureStackTrace(holder);
  const sites = holder.stack;
  Error.prepareStackTrace = undefined;
  console.log(holder.stack === sites);
  return sites;
}
function outer() {
  return inner().slice(0, 2);
}
for (const site of outer()) console.log(site.getFunctionName(), site.getFileName() === __filename, site.getLineNumber(), site.isEval());
Error.prepareStackTrace = (error) => `${error.message}, ${new Error('inside').stack.split('\n')[0]}`;
console.log(new Error('outside').stack);
