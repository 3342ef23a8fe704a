find_program(TREE_SITTER tree-sitter REQUIRED)

set(generated ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(
  OUTPUT parser.c grammar_symbols.h
  COMMAND ${TREE_SITTER} generate --abi 15 --js-runtime ${NODE} --output ${generated} grammar.js
  COMMAND ${NODE} symbols.mjs ${generated}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS grammar.js symbols.mjs tree-sitter.json)

add_custom_command(
  OUTPUT letter_ranges.h
  COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/letters.mjs ${generated}
  DEPENDS letters.mjs)

file(GLOB scanner_sources CONFIGURE_DEPENDS *.c)
add_library(unwait_grammar OBJECT parser.c grammar_symbols.h letter_ranges.h ${scanner_sources})
set_target_properties(unwait_grammar PROPERTIES POSITION_INDEPENDENT_CODE ON)
set_source_files_properties(${scanner_sources} PROPERTIES COMPILE_OPTIONS "${UNWAIT_WARNINGS}")
target_include_directories(unwait_grammar PUBLIC . PRIVATE ../src)
target_include_directories(unwait_grammar SYSTEM PUBLIC ${generated})
