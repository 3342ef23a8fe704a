// The language's globals that built-in modules use. A module is loaded late, when a page's script
// may have declared its own `Map` or `Set`, so it gets the originals as parameters.
#ifndef UNWAIT_RUNTIME_BUILTIN_GLOBALS_H
#define UNWAIT_RUNTIME_BUILTIN_GLOBALS_H

// clang-format off
#define BUILTIN_GLOBALS(X)                                                                        \
  X(Array) X(ArrayBuffer) X(BigInt) X(Boolean) X(DataView) X(Date) X(Error) X(Function)           \
  X(Int8Array) X(Iterator) X(JSON) X(Map) X(Math) X(Number) X(Object) X(Promise) X(Proxy)         \
  X(RangeError) X(Reflect) X(RegExp) X(Set) X(SharedArrayBuffer) X(String) X(Symbol)              \
  X(SyntaxError) X(TypeError) X(Uint16Array) X(Uint8Array) X(WeakMap) X(WeakSet)
// clang-format on

#endif
