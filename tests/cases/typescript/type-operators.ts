// Conditional, mapped and function types end where TypeScript says, also before `=` and `=>`.
type Head<T> = T extends [infer H extends string, ...infer _] ? H : T extends (infer U extends number ? 1 : 0) ? 2 : never;
const a: Array<Array<number>>= [[1]];
const f: <T>(v: T) => T extends string ? 1 : 0 = (v: any): any => v;
const g = (): (() => number) => () => 2;
const h = (): ({ a: number[] }) => ({ a: [3] });
const i = (v: unknown): v is (typeof a)[number] => Array.isArray(v);
const j = (): new (...a: any[]) => object => class {};
const k = { a: 1 } as const satisfies { readonly [K in "a" as K]+?: number }, l = 5 as typeof k.a extends 1 ? 5 : 6;
const m = (true as boolean) ? <const>["x"] : undefined;
console.log([a, f(0), g()(), h().a, i([]), typeof j(), k.a, l, m].join());
