// A declared export of a namespace is a property that something else provides.
namespace Host {
  export declare const version: number;
  export declare const greet: () => string;
  export const describe = () => greet() + version;
}
namespace Nothing { export declare let later: string; }
// But a declared function, and all that is not exported, is a global in that block.
namespace Host {
  export declare function parseInt(text: string): number;
  export const escape = "member";
  export namespace Inner {
    declare const escape: (text: string) => string;
    console.log(escape(" ") + parseInt("7"));
  }
}
Object.assign(Host, { version: 3, greet: () => "v" });
console.log(Host.describe() + " " + typeof Nothing);
