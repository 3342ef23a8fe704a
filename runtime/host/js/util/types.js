// Tells built-in objects apart by the engine's class, which a prototype or a tag cannot fake.
const core = require("binding:core");
const { classOf } = require("binding:objects");

/** @param {...object} samples */
function like(...samples) {
  const classes = samples.map(classOf);
  return (/** @type {unknown} */ value) => classes.includes(classOf(value));
}

const typedArrayTag = /** @type {(this: unknown) => string | undefined} */ (
  Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Int8Array.prototype), Symbol.toStringTag)
    ?.get
);

/** @param {string} name */
const typedArray = (name) => (/** @type {unknown} */ value) => typedArrayTag.call(value) === name;

/** Lowered async functions are plain ones to the engine. @param {RegExp} tag */
const taggedFunction = (tag) => (/** @type {any} */ value) =>
  typeof value === "function" && tag.test(value[Symbol.toStringTag]);

/** For the kinds of object that nothing here makes. */
const isNever = () => false;

const isGenerator = like((function* () {})());
const isProxy = like(new Proxy({}, {}));

module.exports = {
  isAnyArrayBuffer: like(new ArrayBuffer(0), new SharedArrayBuffer(0)),
  isArgumentsObject: (/** @type {any} */ value) =>
    Object.prototype.toString.call(value) === "[object Arguments]" &&
    !(Symbol.toStringTag in value),
  isArrayBuffer: like(new ArrayBuffer(0)),
  isArrayBufferView: ArrayBuffer.isView,
  isAsyncFunction: taggedFunction(/^Async(Generator)?Function$/),
  isBigInt64Array: typedArray("BigInt64Array"),
  isBigIntObject: like(Object(0n)),
  isBigUint64Array: typedArray("BigUint64Array"),
  isBooleanObject: like(Object(true)),
  isBoxedPrimitive: like(...[0, "", true, 0n, Symbol()].map(Object)),
  isCryptoKey: isNever,
  isDataView: like(new DataView(new ArrayBuffer(0))),
  isDate: like(new Date(0)),
  isExternal: isNever,
  isFloat32Array: typedArray("Float32Array"),
  isFloat64Array: typedArray("Float64Array"),
  isGeneratorFunction: taggedFunction(/^(Async)?GeneratorFunction$/),
  isGeneratorObject: (/** @type {unknown} */ value) =>
    isGenerator(value) || core.isAsyncGenerator(value),
  isInt16Array: typedArray("Int16Array"),
  isInt32Array: typedArray("Int32Array"),
  isInt8Array: typedArray("Int8Array"),
  isKeyObject: isNever,
  isMap: like(new Map()),
  isMapIterator: like(new Map().keys()),
  isModuleNamespaceObject: (/** @type {any} */ value) =>
    classOf(value) > 0 &&
    !isProxy(value) &&
    Object.getPrototypeOf(value) === null &&
    value[Symbol.toStringTag] === "Module",
  isNativeError: like(new Error()),
  isNumberObject: like(Object(0)),
  isPromise: (/** @type {unknown} */ value) => core.promiseState(value) !== undefined,
  isProxy,
  isRegExp: like(/./),
  isSet: like(new Set()),
  isSetIterator: like(new Set().keys()),
  isSharedArrayBuffer: like(new SharedArrayBuffer(0)),
  isStringObject: like(Object("")),
  isSymbolObject: like(Object(Symbol())),
  isTypedArray: (/** @type {unknown} */ value) => typedArrayTag.call(value) !== undefined,
  isUint16Array: typedArray("Uint16Array"),
  isUint32Array: typedArray("Uint32Array"),
  isUint8Array: typedArray("Uint8Array"),
  isUint8ClampedArray: typedArray("Uint8ClampedArray"),
  isWeakMap: like(new WeakMap()),
  isWeakSet: like(new WeakSet()),
};
