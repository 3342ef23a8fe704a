// A base class initialises its fields before the parameters of its constructor.
let count = 0;
const next = () => ++count;
class Reads { id = next(); constructor(seen = count) { this.seen = seen; } }
class Writes { id = count; constructor(seen = ++count) { this.seen = seen; } }
class Counts {
  static made = 0;
  id = ++Counts.made;
  constructor({ seen = Counts.made } = {}) { this.seen = seen; }
}
for (const Class of [Reads, Writes, Counts]) console.log(JSON.stringify(new Class()));
