// Brackets, quotes and arrows in a type's comments, strings and templates do not end it.
let a: /* = 5; */ "}" | '>' | `${"`"}>${{ a: `}` }["a"]}` = "}";
function f<T extends ">" /* > */, U = () => void>(v: T // ) {
): { /* } */ "=>": T } { return { "=>": v }; }
type Long = // ;
  | "a"
  // | "b"
  | ((v: [first: 1, second?: 2, ...rest: 3[]]) => new () => void);
console.log(a + f<">">(">")["=>"]);
