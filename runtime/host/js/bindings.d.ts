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

/** A socket, a pipe, a child process, a signal or an alarm. Once it is closed, its methods return EBADF. */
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
  /** In real time; 0 for never. */
  setAlarm(milliseconds: number): void;
}

declare module "binding:handles" {
  export function newTcp(): Handle;
  export function newPipe(): Handle;
  /** Undefined if it is a file. */
  export function openStandardInput(): Handle | undefined;
  /** 4, 6, or 0 for what is no address. */
  export function ipVersion(text: string): number;
  export function lookUp(host: string, callback: (addresses: string[] | number) => void): void;
  export function watchSignal(signal: number): Handle | number;
  export function kill(pid: number, signal: number): number;
  /** It does not keep the program alive. */
  export function newAlarm(listener: () => void): Handle;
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

/** Its kind, libcurl's words, an error number or 0, and OpenSSL's verdict on the certificate. */
type TransferFailure = [string, string, number, number];

declare module "binding:curl" {
  /**
   * The events: "head" and "data" with bytes, then "end", or "error" with a TransferFailure.
   * Each of `headers` ends with a NUL.
   */
  export function start(
    methodAndUrl: [string, string],
    headers: Uint8Array,
    body: Uint8Array | null,
    listener: (event: string, value: any) => void,
  ): number;
  export function cancel(transfer: number): void;
  /** The events that are already posted still come. */
  export function setPaused(transfer: number, isPaused: boolean): void;
  /** The path of the certificates that libcurl trusts. */
  export function systemAuthorities(): string | undefined;
  /** Replaces them. Call it once, after `systemAuthorities`. */
  export function setAuthorities(pem: Uint8Array): void;
}

declare module "binding:decompress" {
  export const BROTLI: number, GZIP: number, RAW_DEFLATE: number, ZLIB: number;
  export function newDecoder(format: number): {
    /** A piece of output, how much input it took, and whether the stream has ended. May throw. */
    decode(input: Uint8Array): [Uint8Array, number, boolean];
  };
}

/** What one run of the parser found. */
interface Parsed {
  used: number;
  begins?: true;
  /** The URL or the status text, then each name and each value, a line each. */
  head?: string;
  /** These come with `head`. */
  method: string;
  status: number;
  major: number;
  minor: number;
  upgrades: boolean;
  keepsAlive: boolean;
  body?: Uint8Array;
  /** Like `head`, with an empty first line. The message is complete. */
  trailers?: string;
  /** For bad input. */
  code?: string;
  reason?: string;
}

declare module "binding:http_parser" {
  /** Each after a space. */
  export const METHODS: string;
  export function newParser(
    ofRequests: boolean,
    maxHeadSize: number,
  ): {
    /** Goes no further than the end of a message. */
    parse(input: Uint8Array, skipsBody: boolean): Parsed;
    /** The input has ended. */
    finish(): Parsed;
  };
}

interface HashState {
  update(bytes: Uint8Array): void;
  digest(): Uint8Array<ArrayBuffer>;
  /** Not for an HMAC. */
  copy(): HashState;
}

declare module "binding:crypto" {
  /** By Mbed TLS's name, such as "SHA256". With a key, an HMAC. */
  export function newHash(algorithm: string, key?: Uint8Array): HashState;
  /** In a time that does not depend on the contents. */
  export function areEqual(a: Uint8Array, b: Uint8Array): boolean;
  export function fillRandomly(bytes: Uint8Array): void;
}
