// A local enum is new each time its declaration runs, also in an async function and a generator.
const made: (() => unknown)[] = [];
for (let i = 0; i < 2; i++) {
  enum Turn { Number = i * 2 + 0 }
  made.push(() => JSON.stringify(Turn));
}
console.log(made.map(f => f()).join());
function* steps() { enum Step { One = 1, Two } yield Step.One; yield Step[2]; }
console.log([...steps()].join());
switch (made.length) { case 2: enum InCase { A } console.log(InCase[0]); }
async function later() { await null; enum Late { A = "late" } await null; return Late.A; }
later().then(v => console.log(v));
