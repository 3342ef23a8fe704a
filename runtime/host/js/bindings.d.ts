// The host's C bindings. A negative number is an error number of libuv's.

declare module "binding:objects" {
  /** The engine's class of an object; 0 for a primitive. */
  export function classOf(value: unknown): number;
  /** The object behind any number of proxies; null if one is revoked. */
  export function proxyTarget(value: object): any;
  /** For an iterator of a Map or a Set, unless it is under way. The collection is gone once it is done. */
  export function iteratorSource(
    iterator: object,
  ): [any, "keys" | "values" | "entries"] | undefined;
}

interface ErrorConstructor {
  captureStackTrace(target: object, above?: Function): void;
}
