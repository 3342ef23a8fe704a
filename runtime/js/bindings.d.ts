// The C bindings of the runtime's core, as the built-in modules see them.

/** A source file on its way to the engine. modules/units.c reads the fields up to `whole`. */
interface Unit {
  name: string;
  source: string;
  /** SCRIPT or MODULE. */
  type: number;
  /** Whether top-level `await` is lowered too. */
  wrap: boolean;
  /** Added to a source offset, gives a position that is unique in the program. */
  base: number;
  /** The length of what stands before the first line when it runs. */
  prefix: number;
  /** The text of an `eval`. */
  evaluated?: boolean;
  /** Whether to parse all of it, and so find every syntax error. */
  whole?: boolean;
  /** Whether it came from inside the executable. */
  embedded?: boolean;
  format: "commonjs" | "module" | "json" | "script";
  code: string;
  /** CommonJS: the code as a function. */
  run?: Function;
}

interface ModuleDescription {
  name: string;
  code: string;
  meta: object;
}

declare module "binding:core" {
  export const model: "node" | "node10" | "browser";
  export const PENDING: number, POLL: number, CLOSE: number, FRAME: number;
  /** False if the reader is gone. */
  export function write(fd: number, data: string | Uint8Array): boolean;
  export function isTerminal(fd: number): boolean;
  export function now(): number;
  export function post(phase: number, callback: Function, ...args: unknown[]): void;
  export function checkpoint(): void;
  export function reportUncaught(error: unknown): void;
  /** For findings: the `uncaughtException` listener that is running only reports the error. */
  export function countAsUncaught(): void;
  /** For findings: `callback` is to get an answer from standard input. */
  export function noteQuestion(callback: Function): void;
  /** For findings: `listener` now waits for the event of this name. */
  export function noteListener(name: string | symbol, listener: unknown): void;
  export function promiseState(
    value: unknown,
  ): ["pending" | "fulfilled" | "rejected", unknown] | undefined;
  export function isAsyncGenerator(value: unknown): boolean;
  export function restack(error: unknown): void;
  export function isOtherModelsGlobal(name: string): boolean;
}

type Context = Map<object, unknown> | undefined;

declare module "binding:context" {
  export function getContext(): Context;
  export function setContext(context: Context): void;
}

declare module "binding:loader" {
  export const SCRIPT: number, MODULE: number;
  export function fileKind(path: string): "file" | "directory" | undefined;
  export function realPath(path: string): string;
  export function readText(path: string): string;
  export function lower(unit: Partial<Unit>): { code: string; hasTopLevelAwait: boolean };
  export function register(unit: Unit): void;
  export function release(name: string): void;
  export function evaluate(code: string, name: string): any;
  export function evaluateModule(description: ModuleDescription): PromiseLike<void>;
  export function builtinNames(): string[];
}

declare module "binding:process" {
  export const ARCHITECTURE: string;
  export function programArguments(): string[];
  export function environment(): string[];
  export function executable(): string;
  export function cwd(): string;
  export function chdir(path: string): void;
  /** The process's and its parent's. */
  export function ids(): [number, number];
  /** Resident bytes, and heap bytes. */
  export function memory(): [number, number];
  export function nextTick(callback: Function, ...args: unknown[]): void;
  export function exit(status: number): never;
  export function setIdleStatus(status: number): void;
}

/** The build embeds the npm package under this name. */
declare module "internal/cjs_module_lexer" {
  export { parse } from "cjs-module-lexer";
}
