add_subdirectory(fuzz/libfuzzer)

# `make test` builds this target; a plain build leaves it out and needs no Criterion.
find_library(CRITERION_LIBRARY criterion)
file(GLOB sources CONFIGURE_DEPENDS unit/*.c)
if(NOT CRITERION_LIBRARY)
  return()
endif()

add_executable(unit-tests EXCLUDE_FROM_ALL ${sources})
set_target_properties(unit-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_options(unit-tests PRIVATE ${UNWAIT_WARNINGS})
target_compile_definitions(unit-tests PRIVATE CASES_DIR="${CMAKE_CURRENT_SOURCE_DIR}/cases")
target_link_libraries(unit-tests PRIVATE libunwait unwait_internals ${CRITERION_LIBRARY})
# See unit/out_of_memory_test.c.
target_link_options(unit-tests PRIVATE -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc)
add_subdirectory(syntax)
