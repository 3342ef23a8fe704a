// `?` and `!` on parameters, variables and members go, and do not disturb conditionals.
let later!: number;
const pick = (a?: number, b?, { c }: { c?: number } = {}, [d]: number[] = [4], ...rest: number[]) => [a, b, c, d, rest.length];
const test = (a?: boolean) => a ? (1) : (2);
class Shape { a?: number; b!: string; c?; d?(): void; e?() { return 5; } ["f"]?: 1 = 1; }
later = test()! + test(true)!;
const deep: { a?: { b?: () => number[] } } = { a: { b: () => [7] } };
console.log(JSON.stringify([later, pick(1), Object.keys(new Shape()), new Shape().e!(), deep.a!.b!()![0]!, deep?.a!.b?.()!.length]));
