// Types that the helpers share.

declare var self: any;
declare var global: any;

/** Is printed as a list: the helpers that the text of a lowered function may need. */
declare var $carried: Function;

type KindName = "AsyncFunction" | "AsyncGeneratorFunction" | "GeneratorFunction";

type Verb = "next" | "throw" | "return";

/** A generator object, or a state machine. */
type Resumable = Record<Verb, (value: unknown) => Outcome>;

interface Outcome {
  done?: boolean;
  value: unknown;
}

/** `$spawn` or one of its kin. */
type Driver = (body: Body, self: unknown, args: IArguments) => unknown;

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

/** Steps through a plain array by index, or else through an iterator. */
interface Stepper {
  array: unknown[] | null;
  index: number;
  iterator: any;
  next: any;
  open: boolean;
  value: unknown;
  step(unread?: boolean): boolean;
  close(): void;
}
