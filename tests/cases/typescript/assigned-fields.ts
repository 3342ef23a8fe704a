// unwait: --use-define-for-class-fields false
// Fields are assigned, after the parameter properties, and those without a value do not exist.
const keys: string[] = [];
const key = (name: string) => (keys.push(name), name);
class Base { set seen(v: number) { console.log("setter " + v); } kept = 1; }
class Kid extends Base {
  seen = 2;
  kept: number;
  early = this.title.length;
  #secret = this.early + 1;
  [key("computed")] = this.#secret;
  "a b" = 3;
  static count = Kid.name.length;
  static none: string;
  constructor(private title: string) { super(); }
}
class Implicit extends Kid {
  more = [this.early]
  unset?: number
  ["last"]() {}
}
console.log(JSON.stringify([new Kid("abc"), new Implicit("z"), keys, Kid.count, "none" in Kid]));
