// A name means the same however it is spelled.
function evaluates() { return (async () => \u0065val("arguments[0]"))(); }
function assigns() { const f = async () => arguments; \u0061rguments = "assigned"; return f(); }
var named = async function me() { await 0; return m\u0065; };
var item = [1];
async function subject() { for await (const item of \u0069tem); }
async function escapedTarget() { for (const \u0069tem of item) await 0; }
async function main() {
  console.log(await evaluates(4), await assigns(), (await named()) === named);
  for (const f of [subject, escapedTarget]) await f().catch((error) => console.log(error.name));
}
main();
