// An arrow with a block ends its statement, whatever starts the next line.
const log = []
const f = () => {}
[1].forEach(n => log.push(n))
let g
g = n => { log.push("called") }
(function () { log.push(2) })()
function h() {
  return () => {}
  `template`
}
g = () => {}
+log.push(typeof h())
g = () => {}
/x/.test(log.push(typeof g))
console.log(log.join())
