// What a namespace or an enum becomes must not run on from the line before.
const log = (v: unknown) => console.log(String(v))
function Merged() {}
let before = log
namespace Merged {
  let inner = log
  export const [a, b] = [1, 2]
  let other = log
  export let nothing: number
  (log)("own statement")
  export const { c } = { c: inner === other }
}
enum E { A }
let again = log
enum E { B = 1 }
log(JSON.stringify([{ ...Merged }, E, before === again]))
