find_package(Threads REQUIRED)
find_library(JANSSON_LIBRARY libjansson.a REQUIRED)
find_path(JANSSON_INCLUDE jansson.h REQUIRED)

file(GLOB pages CONFIGURE_DEPENDS pages/*)
add_custom_command(
  OUTPUT pages.c
  COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/pages/embed.mjs pages.c
  DEPENDS ${pages})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(unwait ${sources} pages.c)
target_include_directories(unwait PRIVATE .)
target_include_directories(unwait SYSTEM PRIVATE ${JANSSON_INCLUDE})
set_target_properties(unwait PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_options(unwait PRIVATE ${UNWAIT_WARNINGS})
target_link_libraries(unwait PRIVATE libunwait unwait_internals unwait_runtime Threads::Threads ${JANSSON_LIBRARY})
