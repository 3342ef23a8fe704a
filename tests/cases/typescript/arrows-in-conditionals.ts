// In a conditional, `(a): b => c` is an arrow with a return type only if another colon follows.
type b = number;
const a = 1, yes = true as boolean, no = false as boolean, f = (n: number) => n + 1;
const first = yes ? (a) : b => b;
const second = yes ? (a): b => a + 1 : 0;
const third = no ? f(a) : b => "call";
const fourth = yes ? (a: number): b => a * 3 : 0;
const fifth = yes ? x => (x) : b => b;
const sixth = yes ? no ? (a): b => 1 : (a): b => 2 : 3;
const later = yes ? async (a): Promise<b> => await a : null;
switch (a) { case (a): console.log("case"); }
console.log([first, (second as any)(4), (third as any)(), (fourth as any)(2), (fifth as any)(9), (sixth as any)()].join());
later!("done").then(v => console.log(v));
