# `make wasm` installs this into .deps/wasm.
channels:
  - conda-forge
dependencies:
  - emscripten 4.0.9
