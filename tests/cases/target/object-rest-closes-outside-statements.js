// A pattern that throws closes its iterator, also where no statement holds it.
function* holes() { try { yield undefined; } finally { console.log("closed"); } }
let rest;
const inBody = () => [{ ...rest }] = holes();
const inDefault = (_, unused = [{ ...rest }] = holes()) => {};
for (const run of [inBody, inDefault]) {
  try { run({}); } catch (error) { console.log(error.name); }
}
