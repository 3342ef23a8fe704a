# The libraries that others link, and what `cmake --install` copies.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

if(UNWAIT_IS_ELF)
  # One object with all of the library, in which only unwait_* is visible. So a program can have a
  # `helper` of its own.
  add_custom_command(
    OUTPUT unwait.o
    COMMAND ${CMAKE_C_COMPILER} -r -nostdlib -o whole.o -Wl,--whole-archive $<TARGET_FILE:libunwait>
            -Wl,--no-whole-archive
    COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=unwait_* whole.o unwait.o
    DEPENDS libunwait
    VERBATIM)
  add_custom_target(unwait_object DEPENDS unwait.o)

  add_library(unwait_static STATIC unwait.o)
  add_library(unwait_shared SHARED unwait.o)
  add_dependencies(unwait_static unwait_object)
  add_dependencies(unwait_shared unwait_object)
else()
  set(objects $<TARGET_OBJECTS:libunwait> $<TARGET_OBJECTS:unwait_grammar>)
  add_library(unwait_static STATIC ${objects})
  add_library(unwait_shared SHARED ${objects})
endif()
set_target_properties(unwait_static PROPERTIES EXPORT_NAME unwait)
set_target_properties(unwait_shared PROPERTIES EXPORT_NAME shared VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
foreach(library unwait_static unwait_shared)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME unwait LINKER_LANGUAGE C)
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                             $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()

set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/unwait)
install(TARGETS unwait_static unwait_shared EXPORT unwait)
install(FILES ${PROJECT_SOURCE_DIR}/include/unwait.h TYPE INCLUDE)
install(EXPORT unwait NAMESPACE unwait:: FILE unwait-config.cmake DESTINATION ${package_directory})
write_basic_package_version_file(unwait-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/unwait-config-version.cmake DESTINATION ${package_directory})

# The prefix is known only at install time, so the file finds it from its own place.
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(unwait.pc.in unwait.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/unwait.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(UNWAIT_LIBRARY_ONLY)
  return()
endif()

install(TARGETS unwait)
add_custom_command(
  OUTPUT unwait.1 unwait.bash _unwait unwait.fish
  COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/manual.mjs $<TARGET_FILE:unwait> .
  DEPENDS unwait manual.mjs completions.mjs help.mjs
  COMMENT "Writing the man page and the shell completions")
add_custom_target(manual ALL DEPENDS unwait.1)
set(generated ${CMAKE_CURRENT_BINARY_DIR})
install(FILES ${generated}/unwait.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${generated}/unwait.bash RENAME unwait
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${generated}/_unwait DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
install(FILES ${generated}/unwait.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ TYPE DOC)
