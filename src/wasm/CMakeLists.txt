# The npm package's WebAssembly. It goes beside the native files, in the directory above this build.
get_filename_component(package ${PROJECT_BINARY_DIR} DIRECTORY)
set(memory -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB -sINITIAL_MEMORY=16MB)

# The library, which ../node/wasm_binding.cjs loads with no code of emscripten's.
add_executable(library library.c ../cli/alloc.c ../cli/views/inspect_json.c ../cli/views/inspect_formats.c)
set_target_properties(library PROPERTIES OUTPUT_NAME unwait SUFFIX .wasm)
target_link_options(library PRIVATE --no-entry -sEXPORTED_FUNCTIONS=_malloc,_free ${memory})

# The lowering command, on Node's files.
file(GLOB batch CONFIGURE_DEPENDS ../cli/batch/*.c)
list(FILTER batch EXCLUDE REGEX notifier)
set(cli main lower check helpers options files paths reads alloc)
list(TRANSFORM cli REPLACE ".+" "../cli/\\0.c")
add_executable(command command.c ${cli} ${batch})
set_target_properties(command PROPERTIES OUTPUT_NAME unwait-command SUFFIX .cjs)
target_compile_definitions(command PRIVATE ACCESSPERMS=0777 DEFFILEMODE=0666)  # glibc has them
target_link_options(command PRIVATE -sNODERAWFS -sENVIRONMENT=node -sEXIT_RUNTIME -sMODULARIZE ${memory}
                    --js-library=${CMAKE_CURRENT_SOURCE_DIR}/command_host.js)
set_target_properties(command PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/command_host.js)

foreach(target library command)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${package})
  target_compile_options(${target} PRIVATE ${UNWAIT_WARNINGS})
  target_include_directories(${target} PRIVATE ../cli)
  target_link_libraries(${target} PRIVATE libunwait unwait_internals)
endforeach()

file(GLOB node_scripts CONFIGURE_DEPENDS ../node/*.cjs)
add_custom_command(
  OUTPUT ${package}/unwait.browser.mjs
  COMMAND ${PROJECT_SOURCE_DIR}/node_modules/.bin/esbuild src/wasm/browser.mjs --bundle --format=esm
          --log-level=warning --outfile=${package}/unwait.browser.mjs
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  DEPENDS browser.mjs ${node_scripts})
add_custom_target(browser ALL DEPENDS ${package}/unwait.browser.mjs)
