// Statements that end at a line break stay apart when those between them are left alone.
const log = console.log
let a = 1
let b = a
++a
const first = async () => 1
b = [a, b]
const second = async x => await x
do a++
while (a < 5)
if (a)
  b = async () => 'if'
else
  b = null
var
  third = async function () { return 3 }
class A { async m() { return 4 } }
[A].forEach(K => log(K.name))
async function fifth() { return 5 }
(function () { log('iife') })()
Promise.all([first(), second(2), third(), new A().m(), fifth(), b()])
  .then(async all =>
    log(all.join(), await a))
