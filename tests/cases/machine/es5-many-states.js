// A machine with many states, which gets a switch of two levels.
async function count(skip) {
  var s = '';
  for (var turn = 0; turn < 2; turn++) {
    if (skip !== 0) s += await 0; s += ','; try { await Promise.reject('e'); } catch (e) { s += e; }
    if (skip !== 1) s += await 1; s += ','; try { await Promise.reject('e'); } catch (e) { s += e; }
    if (skip !== 2) s += await 2; s += ','; try { await Promise.reject('e'); } catch (e) { s += e; }
    if (skip !== 3) s += await 3; s += ','; try { await Promise.reject('e'); } catch (e) { s += e; }
    if (skip !== 4) s += await 4; s += ','; try { await Promise.reject('e'); } catch (e) { s += e; }
    if (skip !== 5) s += await 5; s += ','; try { await Promise.reject('e'); } catch (e) { s += e; }
    if (skip !== 6) s += await 6; s += ','; try { await Promise.reject('e'); } catch (e) { s += e; }
    if (skip !== 7) s += await 7; s += ','; try { await Promise.reject('e'); } catch (e) { s += e; }
    if (skip !== 8) s += await 8; s += ','; try { await Promise.reject('e'); } catch (e) { s += e; }
    if (skip !== 9) s += await 9; s += ','; try { await Promise.reject('e'); } catch (e) { s += e; }
    if (skip !== 10) s += await 10; s += ','; try { await Promise.reject('e'); } catch (e) { s += e; }
    if (skip !== 11) s += await 11; s += ','; try { await Promise.reject('e'); } catch (e) { s += e; }
  }
  return s;
}
count(3).then(function (s) { console.log(s); });
