# Finds QuickJS. engine/ repeats structures that its header hides, so no other release will do.
set(environment ${CMAKE_CURRENT_LIST_DIR}/../environment.yml)
file(STRINGS ${environment} pin REGEX "- quickjs ")
string(REGEX REPLACE ".* ([0-9]+)\\.([0-9]+)\\.([0-9]+)" "\\1-\\2-\\3" release "${pin}")

set(pinned ${CMAKE_CURRENT_LIST_DIR}/../.deps/conda)
find_library(QUICKJS_LIBRARY libquickjs.a PATHS ${pinned}/lib/quickjs NO_DEFAULT_PATH)
find_library(QUICKJS_LIBRARY libquickjs.a PATH_SUFFIXES quickjs REQUIRED)
file(STRINGS ${QUICKJS_LIBRARY} banner REGEX "^QuickJS .* ${release} version")
# conda-forge builds it from a later commit than the tarball of that name, with other structures.
file(STRINGS ${QUICKJS_LIBRARY} later_feature REGEX "^Iterator Concat$" LIMIT_COUNT 1)
if(NOT banner OR NOT later_feature)
  message(FATAL_ERROR "${QUICKJS_LIBRARY} is not conda-forge's QuickJS ${release}, the one build "
    "that the runtime works with. Run `make`, which installs it, or give it as -DQUICKJS_LIBRARY=FILE.")
endif()

# The header does not say what release it is, so only the one installed with the library is taken.
get_filename_component(folder ${QUICKJS_LIBRARY} DIRECTORY)
find_path(QUICKJS_INCLUDE quickjs.h PATH_SUFFIXES include/quickjs NO_DEFAULT_PATH REQUIRED
  PATHS ${folder} ${folder}/../.. ${folder}/../../..)
