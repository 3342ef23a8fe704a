// Whether super() has run is decided when an async arrow reads this, wherever it was made.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ':', String(v)); },
    function (e) { console.log(label + ': threw', e.name); });
}
class Base { constructor() { this.K = class { id = 'k'; }; this.id = 'base'; } }
class Sequence extends Base { constructor() { super(), this.f = async () => this.id; } }
class Default extends Base { constructor(f = async () => this.id) { super(); this.f = f; } }
class Made extends Base { constructor() { const f = async () => new this.K().id + (() => this.id)(); super(); this.f = f; } }
class Nested extends Base { constructor() { const f = async () => (async (x = this.id) => x + this.id)(); { super(); } this.f = f; } }
class Own extends Base { constructor() { const f = async () => ({ id: 'own', m() { return this.id; } }).m(); super(); this.f = f; } }
class Quoted extends Base { 'constructor'() { const f = async () => this.id; super(); this.f = f; } }
class Inner extends Base { constructor() { const f = async () => new class { [this.id] = this.constructor.length; }().base; super(); this.f = f; } }
for (const K of [Sequence, Default, Made, Nested, Own, Quoted, Inner]) t(K.name, () => new K().f());
