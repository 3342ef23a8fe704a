// The host's C bindings. A negative number is an error number of libuv's.

declare module "binding:objects" {
  /** The engine's class of an object; 0 for a primitive. */
  export function classOf(value: unknown): number;
  /** For a proxy: the object behind it and any further ones; null if one is revoked. */
  export function proxyTarget(value: object): any;
  /** For an iterator of a Map or a Set, unless it is under way. The collection is gone once it is done. */
  export function iteratorSource(
    iterator: object,
  ): [any, "keys" | "values" | "entries"] | undefined;
}

interface ErrorConstructor {
  captureStackTrace(target: object, above?: Function): void;
}

declare module "binding:text" {
  export function isValid(utf8: Uint8Array): boolean;
  /** What is not valid becomes U+FFFD. */
  export function decode(utf8: Uint8Array): string;
  /** How many bytes at the end are the start of a character. */
  export function cutOffLength(utf8: Uint8Array): number;
  /** `text` must be well formed. */
  export function encode(text: string): Uint8Array<ArrayBuffer>;
  /** A file's name is text in which U+DC80 to U+DCFF stand for the bytes that are not UTF-8. */
  export function decodeName(bytes: Uint8Array): string;
  export function encodeName(name: string): Uint8Array<ArrayBuffer>;
  export function find(haystack: Uint8Array, needle: Uint8Array): number;
}

declare module "binding:fs" {
  /** Named after the system calls. Without a callback, the result is returned. */
  const calls: Record<string, (callback?: (result: any) => void, ...args: unknown[]) => any> & {
    constants: Record<string, number>;
  };
  export = calls;
}

/** A socket, a pipe or a child process. Once it is closed, its methods return EBADF. */
interface Handle {
  /**
   * The events: "data" with bytes; "end", "written", "shutdown", "connect" and "error" with 0 or an
   * error; "connection" with a Handle; "exit" with a status and a signal.
   */
  setListener(listener: (event: string, value: any) => void): void;
  setReferenced(keepsProgramAlive: boolean): void;
  /** Reading stops by itself after each "data". */
  setReading(on: boolean): number;
  /** 0 if all is written; 1 if "written" will follow. */
  write(bytes: Uint8Array): number;
  shutDown(): number;
  descriptor(): number;
  close(): void;
  listen(ipOrPath: string, port: number, backlog: number): number;
  connect(ipOrPath: string, port: number): void;
  address(ofPeer: boolean): [string, number] | number;
  setNoDelay(on: boolean): void;
  setKeepAlive(on: boolean, seconds: number): void;
  pid(): number;
  kill(signal: number): number;
}

declare module "binding:handles" {
  export function newTcp(): Handle;
  export function newPipe(): Handle;
  /** Undefined if it is a file. */
  export function openStandardInput(): Handle | undefined;
  /** 4, 6, or 0 for what is no address. */
  export function ipVersion(text: string): number;
  export function lookUp(host: string, callback: (addresses: string[] | number) => void): void;
  export function spawn(
    args: string[],
    environment: string[],
    directory: string | undefined,
    streams: (Handle | number | undefined)[],
    isDetached: boolean,
  ): Handle | number;
}

declare module "binding:system" {
  export const signals: Record<string, number>;
  /** Its code and its description. */
  export function describeError(errno: number): [string, string];
  export function homedir(): string;
  export function hostname(): string;
  export function release(): string;
  /** Total and free bytes. */
  export function memory(): [number, number];
  export function availableParallelism(): number;
  export function processors(): [string, ...number[]][];
}

declare module "binding:curl" {
  /**
   * The events: "head" and "data" with bytes, then "end", or "error" with a text and an error number.
   * Each of `headers` ends with a NUL.
   */
  export function start(
    methodAndUrl: [string, string],
    headers: Uint8Array,
    body: Uint8Array | null,
    listener: (event: string, value: any) => void,
  ): number;
  export function cancel(transfer: number): void;
}
