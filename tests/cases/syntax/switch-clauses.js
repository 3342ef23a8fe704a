// Async code in one clause of a switch leaves the other clauses in place.
async function pick(n) { let s = ''; switch (n) { case 0: s += 'a'; s += 'b'; case 1, 2: s += 'c', s += await 'd'; break; default: s += 'e'; case n > 5 ? n : -1: { s += await 'f'; } case 4: s += 'g'; } return s; }
Promise.all([0, 2, 3, 4, 6].map(pick)).then(all => console.log(all.join()));
