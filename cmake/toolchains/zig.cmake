# Builds the library for another system with zig:
#   cmake -B build/windows --toolchain cmake/toolchains/zig.cmake -DZIG_TARGET=x86_64-windows
find_program(ZIG zig PATHS ${CMAKE_CURRENT_LIST_DIR}/../../.deps/zig/bin REQUIRED)
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES ZIG ZIG_TARGET)

if(ZIG_TARGET MATCHES windows)
  set(CMAKE_SYSTEM_NAME Windows)
elseif(ZIG_TARGET MATCHES macos)
  set(CMAKE_SYSTEM_NAME Darwin)
  set(CMAKE_INSTALL_NAME_TOOL false)  # only Apple has one, and it is not needed
  set(CMAKE_BUILD_WITH_INSTALL_NAME_DIR ON)
else()
  message(FATAL_ERROR "Set ZIG_TARGET to a target such as x86_64-windows or aarch64-macos")
endif()

set(CMAKE_C_COMPILER ${ZIG} cc -target ${ZIG_TARGET})
set(CMAKE_RC_COMPILER ${ZIG})
set(CMAKE_USER_MAKE_RULES_OVERRIDE ${CMAKE_CURRENT_LIST_DIR}/zig_rules.cmake)
