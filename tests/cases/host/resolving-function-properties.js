// The `length` and `name` of a resolving function behave as ordinary properties.
const fresh=()=>Promise.withResolvers().resolve, all=f=>console.log(Object.getOwnPropertyDescriptors(f),Object.isExtensible(f),Object.isFrozen(f));
let f=fresh();all(f);console.log(f,f.length,"name" in f,Object.keys(f),f.bind().name,f.bind().length);
f=fresh();f.extra=1;f.name="no";all(f);
f=fresh();f.name="no";all(f);
f=fresh();console.log(delete f.length,f.length,delete f.absent);all(f);
f=fresh();Object.defineProperty(f,"name",{value:"mine"});all(f);
f=Object.freeze(fresh());f.extra=1;all(f);all(Object.seal(fresh()));
