// An erased type or declaration must not join the statements around it.
const log = (v: unknown) => console.log(String(v))
let a = 1 as number
(log)("parenthesis")
let b = log
type Between = string
["bracket"].forEach(b)
let c = log
interface Between2 {}
`template`.length
let d = 4
declare const gone: number
-1
let e = 5
function over(): void
function over() {}
let f: number
[f] = [6]
log([a, c === log, d, e, f].join())
