# emscripten, from where `make wasm` installs it.
file(GLOB emscripten ${CMAKE_CURRENT_LIST_DIR}/../../.deps/wasm/lib/emscripten-*)
include(${emscripten}/cmake/Modules/Platform/Emscripten.cmake)
