find_library(TREE_SITTER_LIBRARY libtree-sitter.a REQUIRED)
find_path(TREE_SITTER_INCLUDE tree_sitter/api.h REQUIRED)

add_executable(dump-tree EXCLUDE_FROM_ALL dump_tree.c library_parse.c)
set_target_properties(dump-tree PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_options(dump-tree PRIVATE ${UNWAIT_WARNINGS})
target_include_directories(dump-tree SYSTEM PRIVATE ${TREE_SITTER_INCLUDE})
target_link_libraries(dump-tree PRIVATE libunwait unwait_internals unwait_language ${TREE_SITTER_LIBRARY})
add_dependencies(unit-tests dump-tree)
