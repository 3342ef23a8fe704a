// What a built-in module has in scope besides the language's own globals.
declare function require(name: string): any;
declare var module: { exports: any };
declare function queueMicrotask(callback: () => void): void;
declare function setTimeout(callback: Function, delay?: number, ...args: unknown[]): any;
declare function setInterval(callback: Function, delay?: number, ...args: unknown[]): any;
declare function setImmediate(callback: Function, ...args: unknown[]): any;
declare function clearTimeout(timer: unknown): void;
declare function clearInterval(timer: unknown): void;
declare function clearImmediate(timer: unknown): void;
