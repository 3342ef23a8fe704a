# In the checkout: cmake --build build --target async-duk
find_library(DUKTAPE_LIBRARY duktape)
if(DUKTAPE_LIBRARY)
  add_executable(async-duk EXCLUDE_FROM_ALL main.c)
  target_compile_options(async-duk PRIVATE ${UNWAIT_WARNINGS})
  target_link_libraries(async-duk PRIVATE libunwait ${DUKTAPE_LIBRARY})
endif()
