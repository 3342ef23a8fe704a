# Node 6, whose V8 is that of Chrome 51.
channels:
  - conda-forge
dependencies:
  - nodejs 6.13.1
