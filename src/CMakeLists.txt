find_library(TREE_SITTER_LIBRARY libtree-sitter.a REQUIRED)
find_path(TREE_SITTER_INCLUDE tree_sitter/api.h REQUIRED)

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
target_include_directories(unwait_internals SYSTEM INTERFACE ${TREE_SITTER_INCLUDE})
target_link_libraries(libunwait PRIVATE unwait_internals ${TREE_SITTER_LIBRARY})
