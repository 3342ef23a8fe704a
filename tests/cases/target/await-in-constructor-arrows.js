// Async arrows in a derived constructor see this once super has run, and new.target.
class Base { constructor(ready) { this.ready = ready; } }
class Kid extends Base {
  name = "kid";
  constructor() {
    const early = async () => this.name, late = async () => (await 0, this.name + (new.target === Kid));
    super([early().catch(e => e.name), late()]);
  }
}
Promise.all(new Kid().ready).then(all => console.log(all.join()));
