# For zig.cmake. `make test` installs this into .deps/zig.
channels:
  - conda-forge
dependencies:
  - zig 0.15.2
