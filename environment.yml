# Build dependencies that Debian lacks or has too old. `make` installs them into .deps/conda.
channels:
  - conda-forge
dependencies:
  - libtree-sitter 0.26.*
  - tree-sitter-cli 0.26.*
  - quickjs 2025.09.13
