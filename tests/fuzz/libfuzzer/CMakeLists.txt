# These link only with clang; `make fuzz` builds and runs them.
file(GLOB fuzzers CONFIGURE_DEPENDS *_fuzzer.c)
foreach(source ${fuzzers})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} EXCLUDE_FROM_ALL ${source} properties.c)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_compile_options(${name} PRIVATE ${UNWAIT_WARNINGS})
  target_link_libraries(${name} PRIVATE libunwait)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endforeach()
target_link_libraries(map_fuzzer PRIVATE ${JANSSON_LIBRARY})  # an independent reader
target_link_libraries(regexp_fuzzer PRIVATE unwait_internals)
