// A declared export of a namespace is a property that something else provides.
namespace Host {
  export declare const version: number;
  export declare const greet: () => string;
  export const describe = () => greet() + version;
}
namespace Nothing { export declare let later: string; }
Object.assign(Host, { version: 3, greet: () => "v" });
console.log(Host.describe() + " " + typeof Nothing);
