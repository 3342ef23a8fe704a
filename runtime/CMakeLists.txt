include(quickjs.cmake)
find_library(UV_LIBRARY NAMES libuv_a.a libuv.a REQUIRED)
find_path(UV_INCLUDE uv.h REQUIRED)
find_package(Threads REQUIRED)

add_library(quickjs INTERFACE)
target_include_directories(quickjs SYSTEM INTERFACE ${QUICKJS_INCLUDE})
target_link_libraries(quickjs INTERFACE ${QUICKJS_LIBRARY} m Threads::Threads)

# Debian has llhttp as its generated sources. Strict is the only mode of its later releases.
find_path(LLHTTP_SOURCES llhttp.c PATH_SUFFIXES share/llhttp REQUIRED)
find_path(LLHTTP_INCLUDE llhttp.h PATH_SUFFIXES share/include/llhttp REQUIRED)
add_library(llhttp STATIC ${LLHTTP_SOURCES}/llhttp.c ${LLHTTP_SOURCES}/api.c ${LLHTTP_SOURCES}/http.c)
target_include_directories(llhttp SYSTEM PUBLIC ${LLHTTP_INCLUDE})
target_compile_definitions(llhttp PUBLIC LLHTTP_STRICT_MODE=1)

set(host_libraries llhttp)
foreach(name mbedcrypto z brotlidec brotlicommon)
  find_library(${name}_LIBRARY lib${name}.a REQUIRED)
  list(APPEND host_libraries ${${name}_LIBRARY})
endforeach()

add_executable(embed tools/embed.c)
target_compile_options(embed PRIVATE ${UNWAIT_WARNINGS})
target_link_libraries(embed PRIVATE libunwait quickjs)

# A built-in module is named by its path below js/, host/js/ or trace/js/.
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS js/*.js host/js/*.js trace/js/*.js)
foreach(script ${scripts})
  file(RELATIVE_PATH name ${CMAKE_CURRENT_SOURCE_DIR} ${script})
  string(REGEX REPLACE "^(host/|trace/)?js/(.*)\\.js$" "\\2" name ${name})
  list(APPEND named_scripts ${name} ${script})
endforeach()
set(lexer ${PROJECT_SOURCE_DIR}/node_modules/cjs-module-lexer/lexer.js)
list(APPEND scripts ${lexer})
list(APPEND named_scripts internal/cjs_module_lexer ${lexer})
set(bundled ${CMAKE_CURRENT_BINARY_DIR}/bundled)
foreach(package js-tokens readable-stream url whatwg-url)
  list(APPEND bundles ${bundled}/${package}.js)
  list(APPEND named_scripts internal/${package} ${bundled}/${package}.js)
  list(APPEND manifests ${PROJECT_SOURCE_DIR}/node_modules/${package}/package.json)
endforeach()
add_custom_command(
  OUTPUT ${bundles}
  COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/tools/bundle.mjs ${bundled}
  DEPENDS tools/bundle.mjs ${manifests}
  COMMENT "Bundling the runtime's npm packages")
add_custom_command(
  OUTPUT builtin_scripts.c
  COMMAND embed builtin_scripts.c ${named_scripts}
  DEPENDS embed ${scripts} ${bundles}
  COMMENT "Compiling the built-in modules")

file(GLOB sources CONFIGURE_DEPENDS *.c engine/*.c promise/*.c loop/*.c modules/*.c trace/*.c trace/findings/*.c)
file(GLOB_RECURSE host_sources CONFIGURE_DEPENDS host/*.c)
add_library(unwait_runtime STATIC ${sources} ${host_sources} builtin_scripts.c)
target_compile_options(unwait_runtime PRIVATE ${UNWAIT_WARNINGS})
target_include_directories(unwait_runtime PUBLIC include PRIVATE .)
target_include_directories(unwait_runtime SYSTEM PRIVATE ${UV_INCLUDE})
target_link_libraries(unwait_runtime PUBLIC libunwait
  PRIVATE quickjs ${UV_LIBRARY} ${host_libraries} ${CMAKE_DL_LIBS})
# `Date` reads our clock, which may be virtual: see loop/clock.c.
target_link_options(unwait_runtime INTERFACE LINKER:--wrap=gettimeofday)
