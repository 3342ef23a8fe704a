// An anonymous default class with async methods is named default, and what follows it is a new statement.
import Self from './module-default-class.mjs';
export default class { async m() { return 'm'; } }
[Self].forEach(K => console.log(K.name));
new Self().m().then(console.log);
