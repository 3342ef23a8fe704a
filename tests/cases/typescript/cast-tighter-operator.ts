// `as` binds like a comparison, so an operator after it applies to all that came before.
const one: any = 1, two: any = 2;
console.log(String(one + two as number * 3));
console.log(String(one + one as number << 2));
console.log(String(one as number < two) + (one as any <= two) + (one as number && two) + (0 as number || two));
console.log([1!.toFixed(1), typeof<any>one, one+<number>+two, one-<number>-two, "a"!in { a: 1 }].join());
