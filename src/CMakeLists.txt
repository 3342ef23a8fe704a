file(GLOB helper_scripts CONFIGURE_DEPENDS helpers/*.js)
add_custom_command(
  OUTPUT helper_table.c helper_table.h
  COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/helpers/embed.mjs ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS helpers/embed.mjs ${helper_scripts})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS base/*.c syntax/*.c analysis/*.c lower/*.c emit/*.c)
file(GLOB entry_points CONFIGURE_DEPENDS *.c)
add_library(libunwait STATIC ${sources} ${entry_points} helper_table.c helper_table.h)
set_target_properties(libunwait PROPERTIES OUTPUT_NAME unwait POSITION_INDEPENDENT_CODE ON)
target_compile_options(libunwait PRIVATE ${UNWAIT_WARNINGS})
target_compile_definitions(libunwait PRIVATE UNWAIT_VERSION="${PROJECT_VERSION}")
target_include_directories(libunwait PUBLIC ${PROJECT_SOURCE_DIR}/include)

# For the library itself and the tests that look inside it.
add_library(unwait_internals INTERFACE)
target_include_directories(unwait_internals INTERFACE . ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(libunwait PRIVATE unwait_internals unwait_grammar)
