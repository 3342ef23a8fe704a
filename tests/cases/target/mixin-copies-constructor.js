// An object keeps its class when a mixin has overwritten the constructor of its prototype.
class Tagged { tag() { return "tagged"; } }
class Failure extends Error { code() { return 1; } }
class Timeout extends Failure { retry() { return "again"; } }
for (const name of Object.getOwnPropertyNames(Tagged.prototype)) {
  Object.defineProperty(Timeout.prototype, name, Object.getOwnPropertyDescriptor(Tagged.prototype, name));
}
const error = new Timeout("late");
console.log([error instanceof Timeout, error.tag(), error.code(), error.retry(), error.message].join());
Timeout.prototype.constructor = undefined;
console.log(new Timeout().retry());
