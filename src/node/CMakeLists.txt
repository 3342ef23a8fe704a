find_path(NODE_API_INCLUDE node_api.h HINTS ${PROJECT_SOURCE_DIR}/node_modules/node-api-headers/include
          PATH_SUFFIXES node REQUIRED)

add_library(addon MODULE addon.c text.c)
set_target_properties(addon PROPERTIES OUTPUT_NAME unwait PREFIX "" SUFFIX .node
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} C_VISIBILITY_PRESET hidden)
target_compile_options(addon PRIVATE ${UNWAIT_WARNINGS})
target_compile_definitions(addon PRIVATE NAPI_VERSION=8)
target_include_directories(addon SYSTEM PRIVATE ${NODE_API_INCLUDE})
target_link_libraries(addon PRIVATE unwait_static unwait_internals)
target_link_options(addon PRIVATE LINKER:--exclude-libs,ALL)

# Never built here: it tells clang-tidy and editors how to read these files.
add_library(wasm_sources OBJECT EXCLUDE_FROM_ALL ../wasm/library.c ../wasm/command.c)
target_include_directories(wasm_sources PRIVATE ../cli)
target_link_libraries(wasm_sources PRIVATE libunwait unwait_internals)
