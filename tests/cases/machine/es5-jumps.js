// Jumps out of copied statements pass through each finally, and may be overridden on the way.
var queue = Promise.resolve();
function t(label, run) {
  queue = queue.then(function () { return run(); }).then(
    function (v) { console.log(label + ":", String(v)); },
    function (e) { console.log(label + ": threw", e.name || e); });
}
t('two finallies', async function () { var s = ''; a: for (;;) { try { try { await 0; for (;;) { if (!s) break a; } } finally { s += await 'i'; } } finally { s += 'o'; } } return s; });
t('overridden', async function () { var s = ''; a: for (;;) { try { await 0; for (var i = 0; i < 2; i++) { try { break a; } finally { continue; } } throw 'kept'; } catch (e) { return e; } } return 'lost'; });
t('throw while leaving', async function () { for (;;) { try { await 0; try { break; } finally { throw 'caught'; } } catch (e) { return e; } } return 'lost'; });
t('left the try', async function () { for (;;) { try { await 0; if (true) break; } catch (e) { return 'wrong'; } } throw 'outside'; });
t('return then break', async function () { for (;;) { try { return await 'first'; } finally { break; } } return 'second'; });
t('pending survives', async function () { try { return 'kept'; } finally { for (var i = 0; i < 2; i++) try { await 0; continue; } finally { await 0; } } });
t('retry', async function () { var n = 0; for (;;) try { if (++n < 20000) throw n; return await n; } catch (e) {} });
t('in a switch', async function () { var s = ''; for (var i = 0; i < 3; i++) { await 0; switch (i) { case 0: continue; case 1: break; default: s += 'd'; } s += i; } return s; });
