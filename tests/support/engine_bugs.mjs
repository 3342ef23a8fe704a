// Bugs of QuickJS itself that case programs run into. Each has a program that shows it, and names
// the lines that are left out under `unwait run`: by a text in the source line and, if that is not
// in the printed line too, by a text in that.

/** @type {{title: string, program: string, trippedBy: {file: string, line: string, prints?: string}[]}[]} */
export const ENGINE_BUGS = [
  {
    title: "an arrow's only parameter cannot be named async",
    program: "console.log(String((async => async)(1)))",
    trippedBy: [{ file: "await-async-as-identifiers.js", line: "async parameter" }],
  },
  {
    title: "continue knows only the last of a loop's labels",
    program: "a: b: for (const x of [1]) continue a; console.log('done')",
    trippedBy: [{ file: "for-await-labels.js", line: "stacked continue" }],
  },
  {
    title: "assigning to a const before its declaration throws a TypeError",
    program: "try { a = 1; const a = 2; } catch (error) { console.log(error.name); }",
    trippedBy: [],
  },
  {
    title: "a class's heritage and keys are not strict",
    program: "try { (class { [Object.freeze({}).a = 1]() {} }); console.log('sloppy'); } catch { console.log('strict'); }",
    trippedBy: [
      ...["undeclared", "heritage", "update", "delete", "compound", "logical", "pattern", "shorthand", "fallback"],
      ...["optional", "skipped", "operand", "eval"],
    ].map((line) => ({ file: "strict-writes-in-class-heads.js", line })),
  },
  {
    title: "a spread closes an iterator whose next throws",
    program: "let n = 0; try { [...{ [Symbol.iterator]: () => ({ next() { throw 1; }, return() { n++; } }) }]; } catch {} console.log(String(n))",
    trippedBy: [],
  },
  {
    title: "a bound function does not take the prototype of its target",
    program: "console.log(String(function* () {}.bind()[Symbol.toStringTag]))",
    trippedBy: [{ file: "shared-prototypes.js", line: ".bind(null)", prints: "inherited" }],
  },
];
