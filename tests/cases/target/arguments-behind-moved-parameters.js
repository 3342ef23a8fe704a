// Lowering a generator's parameters moves its body, and an async arrow there must see its `arguments`.
function* read(a, ...[]) { yield async b => arguments[0] + await b; }
function* written({ ...a }) { yield async () => { arguments = [await "written"]; }; yield () => arguments[0]; }
function* named(arguments, { ...a }) { yield async () => arguments + await "!"; }
function* declared({ ...a }) { let arguments = "declared"; yield async () => arguments + await "!"; }
async function* both({ ...a }) { yield async () => () => arguments.length; }
(async () => {
  console.log(await read("read").next().value("!"));
  const [write, look] = written({});
  await write();
  console.log(look(), await named("named", {}).next().value(), await declared({}).next().value());
  console.log((await (await both({}, 1, 2).next()).value())());
})();
