// An async function is named by each construct that names functions, and by no other.
const show = (...fs) => console.log(fs.map(f => '[' + f.name + ']').join(''));
let a, b, c, d, e, f, ünï, \u0067;
a ||= async () => {}; (b) = async () => {}; c = (async () => {}); d = (0, async () => {}); [e = async function () {}] = []; ({ x: f = async function* () {} } = {});
ünï = async () => {}; \u0067 = async () => {};
show(a, b, c, d, e, f, ünï, g);
const o = { 1e3: async () => {}, 2n: async () => {}, 'a"b\n': async () => {}, [1 + 1 + 1]: async () => {}, [Symbol('s')]: async () => {}, [Symbol('')]: async () => {}, [Symbol()]: async () => {}, class: async () => {} };
show(...Reflect.ownKeys(o).map(k => o[k]));
show(((p = async () => {}) => p)(), true ? async () => {} : 0, [async () => {}][0]);
const keyed = k => ({ [k]: async () => {} })[k];
show(keyed('one'), keyed('two'));
const d1 = Object.getOwnPropertyDescriptor(a, 'name'), d2 = Object.getOwnPropertyDescriptor(async x => {}, 'length');
console.log(JSON.stringify([d1, d2]));
