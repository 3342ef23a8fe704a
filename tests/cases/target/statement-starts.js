// Lowered expressions at the start of a line do not join a line before it that has no semicolon.
const log = []
let a = { f() { log.push("f") } }, n = null, b = 2, c
a?.f()
n ?? log.push("nullish")
n ||= a
a.f(...[])
b **= 2
c = b
;`${log.push("template")}`
c = b
a.x ??= 1
if (b) a?.f()
else a?.f()
delete a?.x
c = b
new a.constructor(...[])
c = b
1_0.5.toFixed()
console.log(log.join() + " " + b + c)
