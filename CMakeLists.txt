cmake_minimum_required(VERSION 3.20)
project(unwait VERSION 0.1.0 LANGUAGES C)

set(CMAKE_C_STANDARD 11)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
option(UNWAIT_LIBRARY_ONLY "Build only libunwait, which needs neither QuickJS nor libuv" OFF)
option(UNWAIT_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

add_compile_definitions(_GNU_SOURCE)
set(UNWAIT_WARNINGS -Wall -Wextra -Werror)
if(UNWAIT_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -g)
  add_link_options(-fsanitize=address,undefined)
endif()

# Searched last, so that what the system has wins.
list(APPEND CMAKE_SYSTEM_PREFIX_PATH ${PROJECT_SOURCE_DIR}/.deps/conda)
find_program(NODE node REQUIRED)

add_subdirectory(grammar)
add_subdirectory(src)
if(NOT UNWAIT_LIBRARY_ONLY)
  add_subdirectory(runtime)
  add_subdirectory(src/cli)
  add_subdirectory(tests)
endif()
