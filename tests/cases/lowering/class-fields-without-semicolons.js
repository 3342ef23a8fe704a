// A field with no semicolon still ends before the async method on the next line.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ':', String(v)); },
    function (e) { console.log(label + ': threw', e.name); });
}
const key = 'k'
class A {
  a = 1
  async one() { return this.a }
  b = {}
  // a comment with a ;
  async *two() { yield 2 }
  c
  async [key]() { return 3 }
  d = async () => { return 4 }
  *five() { yield 5 }
  e = async () => { return 6 }
  ['seven']() { return 7 }
  f = () => {}
  async in() { return 8 }
  g = 9
  async #nine() { return this.g }
  nine() { return this.#nine() }
}
const a = new A()
t('all', async () => [await a.one(), (await a.two().next()).value, await a.k(), await a.d(), ...a.five(), await a.e(), a.seven(), await a.in(), await a.nine()])
