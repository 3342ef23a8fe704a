file(GLOB helper_scripts CONFIGURE_DEPENDS helpers/*.js)
add_custom_command(
  OUTPUT helper_table.c helper_table.h
  COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/helpers/embed.mjs ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS helpers/embed.mjs helpers/sources.mjs ${helper_scripts})

add_custom_command(
  OUTPUT helper_scripts.c ${PROJECT_BINARY_DIR}/helpers.cjs ${PROJECT_BINARY_DIR}/helpers.mjs
  COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/helpers/bundle.mjs helper_scripts.c ${PROJECT_BINARY_DIR}
  DEPENDS helpers/bundle.mjs helpers/sources.mjs helpers/promise/promise.js helpers/shared/text.js
          ${helper_scripts})

add_custom_command(
  OUTPUT engine_table.h
  COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/target/engines.mjs ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS target/engines.mjs ${PROJECT_SOURCE_DIR}/node_modules/@babel/compat-data/package.json)

add_custom_command(
  OUTPUT unicode_tables.h
  COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/regexp/unicode.mjs ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS regexp/unicode.mjs)

# One header for every system. It is copied, so that a cross build sees none of its neighbours.
find_file(JSMN_HEADER jsmn.h PATHS /usr/include /usr/local/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
configure_file(${JSMN_HEADER} jsmn/jsmn.h COPYONLY)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS base/*.c syntax/*.c bind/*.c target/*.c regexp/*.c lower/*.c
     print/*.c sourcemap/*.c inspect/*.c)
file(GLOB entry_points CONFIGURE_DEPENDS *.c)
add_library(libunwait STATIC ${sources} ${entry_points} helper_table.c helper_table.h
            helper_scripts.c engine_table.h unicode_tables.h)
set_target_properties(libunwait PROPERTIES OUTPUT_NAME unwait)
target_compile_options(libunwait PRIVATE ${UNWAIT_WARNINGS})
if(UNWAIT_IS_ELF)
  target_compile_options(libunwait PRIVATE -fPIC -fno-semantic-interposition)
else()
  set_target_properties(libunwait PROPERTIES C_VISIBILITY_PRESET hidden)
endif()
target_compile_definitions(libunwait PRIVATE UNWAIT_VERSION="${PROJECT_VERSION}")
target_include_directories(libunwait PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_include_directories(libunwait SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/jsmn)

# For the library itself and the tests that look inside it.
add_library(unwait_internals INTERFACE)
target_include_directories(unwait_internals INTERFACE . ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(libunwait PRIVATE unwait_internals unwait_grammar)
