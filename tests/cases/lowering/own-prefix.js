// A program may use the very names that the lowering would pick.
var _uw_async = 'a', _uw_spawn = 'b', _uw1_async = 'c';
class A { #_uw_m = 'd'; async #m() { return this.#_uw_m; } m() { return this.#m(); } }
(async (_uw_0, _uw_loop1) => { for await (const _uw_error of ['e']) console.log(_uw_async + _uw_spawn + _uw1_async + await new A().m() + _uw_error + _uw_0 + _uw_loop1); })('f', 'g');
