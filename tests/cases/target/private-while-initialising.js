// A private field exists from its initialiser on, and a write is checked after its value.
const attempt = (run) => { try { return String(run()); } catch (error) { return error.name; } };
let kept;
class Half {
  #a = 1;
  seen = [attempt(() => this.#a), attempt(() => this.#b), attempt(() => (this.#b = 0)), this.both(), this.#sum];
  later = () => this.#a + this.#b;
  #b = 2;
  get #sum() { return attempt(() => this.#a + this.#b); }
  both() { kept = kept || (() => this.#a + this.#b); return attempt(kept); }
}
const half = new Half();
console.log(half.seen.join(), half.later(), kept());
class Returns { constructor(object) { return object; } }
class Stamp extends Returns {
  #mark = 0;
  static write(object) { object.#mark = (new Stamp(object), 5); return object.#mark; }
  static read(object) { return attempt(() => object.#mark); }
  idle(run) { return run ? this.#mark + this.#mark : "idle"; }
}
console.log([Stamp.write({}), Stamp.read({}), Stamp.prototype.idle.call({}, false), attempt(() => Stamp.prototype.idle.call({}, true))].join(" "));
class Odd { #__proto__ = 1; #constructor$ = 2; #toString() { return 3; } #é = 4; all() { return [this.#__proto__, this.#constructor$, this.#toString(), this.#é]; } }
console.log(new Odd().all().join());
