// Types that the helpers share.

declare var self: any;
declare var global: any;

type Verb = "next" | "throw" | "return";

/** A generator object, or a state machine. */
type Resumable = Record<Verb, (value: unknown) => Outcome>;

interface Outcome {
  done?: boolean;
  value: unknown;
}

/** `$spawn` or one of its kin. */
type Start = (generator: Resumable, owner: Function) => unknown;

type Body = (this: any, ...args: any[]) => Resumable;

interface IteratorRecord {
  iterator: any;
  next: unknown;
}

/** A call of `next`, `throw` or `return` that an async generator has yet to answer. */
interface Request {
  verb: Verb;
  value: unknown;
  resolve(value: unknown): void;
  reject(error: unknown): void;
  next: Request | null;
}

/** Passes a request to the iterator of a `yield*`, then answers it or leaves for the generator. */
type Forward = (
  verb: Verb,
  value: unknown,
  answer: (value: unknown) => void,
  leave: (verb: Verb, value: unknown) => void,
) => void;

/** Each field but the first is added by the helper that needs it. */
interface Realm {
  global: any;
  Promise: PromiseConstructor;
  resolve: Function;
  reject: Function;
  fulfilled: any;
  then: Function;
  guarded?: object;
  AsyncFunction?: object;
  AsyncGeneratorFunction?: object;
  GeneratorFunction?: object;
  driverKey: symbol | string;
  stateKey: symbol | string;
  operand: any;
  delegating: boolean;
}
