# A Node with native `using`, as an oracle. `make test` installs it into .deps/node.
channels:
  - conda-forge
dependencies:
  - nodejs 26.*
