find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(unwait ${sources})
set_target_properties(unwait PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_options(unwait PRIVATE ${UNWAIT_WARNINGS})
target_link_libraries(unwait PRIVATE libunwait unwait_runtime Threads::Threads)
