// Plain generators keep their protocol, prototypes and checks.
function attempt(label, run) { try { console.log(label, JSON.stringify(run())); } catch (e) { console.log(label, 'threw', e.name || e); } }
function* inner() { try { return yield 'i'; } catch (e) { yield 'caught ' + e; } finally { yield 'cleanup'; } }
function* outer(a, b) { const r = yield* inner(); yield r; }
const drive = (...calls) => { const g = outer(); return calls.map(([verb, v]) => g[verb](v)); };
attempt('next', () => drive(['next'], ['next', 1], ['next'], ['next'], ['next']));
attempt('throw', () => drive(['next'], ['throw', 'x'], ['next'], ['next']));
attempt('return', () => drive(['next'], ['return', 5], ['next'], ['return', 6]));
attempt('throw at start', () => drive(['throw', 'early']));
attempt('running', () => { const g = (function* () { g.next(); })(); return g.next(); });
attempt('brand', () => Object.create(outer()).next());
attempt('identity', () => [outer.name, outer.length, outer.constructor.name, String(outer()), outer() instanceof outer]);
attempt('methods', () => { class K { *m() { yield* this.#p(); } *#p() { yield 1; } static *[Symbol.iterator]() { yield 2; } } return [...new K().m(), ...K, ...{ *m() { yield 3; } }.m()]; });
attempt('own name', () => [...(function* down(n) { if (n) yield* down(n - 1); yield n; })(2)]);
attempt('block', () => { { function* hidden() {} } return typeof hidden; });
attempt('frozen', () => { const g = outer(); for (const key of Reflect.ownKeys(g)) Object.freeze(g[key]); return Object.freeze(g).next(); });
attempt('after a field named set', () => { class K { set
  *m() { yield 1; } } return [Object.keys(new K()), ...new K().m()]; });
