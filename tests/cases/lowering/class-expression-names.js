// A class with async methods takes its name from where it stands.
const key = 'dynamic', symbol = Symbol('s');
const A = class { async m() {} };
let B; B = class { async m() {} };
let C; C ??= (class { static async m() {} });
const { D = class { async m() {} } } = {};
const o = { E: class { async m() {} }, [key]: class { async m() {} }, [symbol]: class { async m() {} } };
const F = class { static name() { return 'own'; } async m() {} };
class Holder { static G = class { async m() {} }; static #H = class { async m() {} }; static h = this.#H; }
console.log([A, B, C, D, o.E, o.dynamic, o[symbol], Holder.G, Holder.h, (0, class { async m() {} })].map(c => c.name).join(), F.name());
console.log(new class { async m() {} }().m.name, new class { async m() {} }.prototype.constructor().m.name);
