# emscripten's package pins a binaryen that is too old for its optimised links, so this one goes
# apart, into .deps/binaryen.
channels:
  - conda-forge
dependencies:
  - binaryen 121
