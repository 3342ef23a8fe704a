// An assignment inside a parameter's pattern closes its iterator when a default throws.
const items = label => ({ [Symbol.iterator]: () => ({ next: () => ({}), return() { console.log("closed", label); return {}; } }) });
const fail = () => { throw new Error("failed"); };
let rest;
const functions = [
  function ({ [([{ ...rest } = fail()] = items("key"), "k")]: value }) {},
  function ({ value = ([{ ...rest } = fail()] = items("default")) }) {},
  function (_, { outer: [value = ([{ ...rest } = fail()] = items("nested"))] } = { outer: [] }) {},
  (_, ...[value = ([{ ...rest } = fail()] = items("rest"))]) => value,
  function* ({ value = ([{ ...rest } = fail()] = items("generator")) }) {},
  function ({ value = ([{ ...rest } = { kept: 1 }] = items("whole")) }) { console.log(rest.kept); },
];
for (const each of functions) {
  try { each({}); } catch (error) { console.log(error.message); }
}
