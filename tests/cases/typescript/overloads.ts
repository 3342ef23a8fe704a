// Overload signatures leave nothing, and `this` is no parameter.
function size(v: string): number;
function size<T>(v: T[], from?: number): number
function size(this: unknown, v: any, from = 0) { return v.length - from; }
async function later(): Promise<1>;
async function later() { return 1; }
class Point {
  x: number;
  constructor();
  private constructor(x: number)
  constructor(x?: number) { this.x = x ?? 0; }
  static of(x: number): Point;
  static of(this: typeof Point, x: any) { return new this(x); }
  "quoted"(): 1
  "quoted"() { return 1; }
  [Symbol.iterator](): Iterator<number>;
  *[Symbol.iterator](this: Point) { yield this.x; }
}
switch (1) { default: type Gone = 1; function inner(): 2; function inner() { return 2; } console.log(String(inner())); }
console.log([size("abc"), size.length, Point.of.length, [...Point.of(4)], new Point().quoted()].join());
later().then(v => console.log(String(v)));
