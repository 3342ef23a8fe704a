// Names outside ASCII, escaped names and wide spaces do not confuse the search for async code.
const éasync = x => x, awaité = 1, \u0275x = 2, 𠮷 = 3;
async function café(ñ) { return await　ñ + awaité / 1 + ɵx + 𠮷; }
class Ω { async λ() { return éasync (await café(1)); } async \u03bc() { return 'mu'; } }
(async () => console.log(await new Ω().λ(), await new Ω().μ(), café.name))();
