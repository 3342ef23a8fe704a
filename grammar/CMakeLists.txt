find_program(TREE_SITTER tree-sitter NO_CMAKE_FIND_ROOT_PATH REQUIRED)

set(generated ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(
  OUTPUT parser.c grammar_symbols.h letter_ranges.h
  COMMAND ${TREE_SITTER} generate --abi 15 --js-runtime ${NODE} --output ${generated} grammar.js
  COMMAND ${NODE} symbols.mjs ${generated}
  COMMAND ${NODE} letters.mjs ${generated}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS grammar.js symbols.mjs letters.mjs tree-sitter.json)

# The language as tree-sitter generates it.
add_library(unwait_language STATIC parser.c grammar_symbols.h letter_ranges.h external_scanner.c)
target_compile_options(unwait_language PRIVATE -O0)  # it is all tables
target_include_directories(unwait_language PUBLIC .)
target_include_directories(unwait_language SYSTEM PUBLIC ${generated})

if(CMAKE_CROSSCOMPILING)
  # pack_tables has to run on this machine.
  find_program(HOST_CC cc NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  set(here ${CMAKE_CURRENT_SOURCE_DIR})
  add_custom_command(
    OUTPUT tables.c
    COMMAND ${HOST_CC} -I${here} -I. parser.c ${here}/external_scanner.c ${here}/pack_tables.c -o pack_tables
    COMMAND ./pack_tables tables.c
    DEPENDS unwait_language pack_tables.c tables.h)
else()
  add_executable(pack_tables pack_tables.c)
  target_compile_options(pack_tables PRIVATE ${UNWAIT_WARNINGS})
  target_link_libraries(pack_tables PRIVATE unwait_language)
  add_custom_command(OUTPUT tables.c COMMAND pack_tables tables.c DEPENDS pack_tables)
endif()

# What the library uses: the packed tables.
add_library(unwait_grammar OBJECT tables.c)
add_dependencies(unwait_grammar unwait_language)
set_target_properties(unwait_grammar PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_compile_options(unwait_grammar PRIVATE ${UNWAIT_WARNINGS})
target_include_directories(unwait_grammar PUBLIC .)
target_include_directories(unwait_grammar SYSTEM PUBLIC ${generated})
