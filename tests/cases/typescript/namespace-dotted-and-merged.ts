// Dotted and nested namespaces merge, and see what other declarations of them export.
namespace App.Models.User { export const table = "users"; const hidden = 1; }
namespace App.Models { export const all = [User.table]; }
namespace App {
  export namespace Models.User { export const label = table + typeof hidden + all.length; }
  export enum Mode { On = 1 }
}
namespace App { export enum Mode { Off = On + 1 } export const mode = Mode.Off; }
declare const hidden: undefined;
console.log(JSON.stringify(App));
