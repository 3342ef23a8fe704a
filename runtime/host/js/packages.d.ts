// The npm packages that tools/bundle.mjs makes built-in modules of.

declare module "internal/readable-stream" {
  export const Duplex: any, PassThrough: any, Readable: any, Transform: any, Writable: any;
  export const Stream: any, promises: object;
  export function finished(stream: unknown, ...optionsAndCallback: unknown[]): () => void;
}

declare module "internal/whatwg-url" {
  export const URL: any, URLSearchParams: any;
  export function percentDecodeString(text: string): Uint8Array;
}

declare module "internal/url" {
  export const Url: Function, parse: Function, resolve: Function, resolveObject: Function;
  export function format(url: unknown): string;
}

declare module "internal/js-tokens" {
  function jsTokens(source: string): Iterable<{ type: string; value: string }>;
  export { jsTokens as default };
}
