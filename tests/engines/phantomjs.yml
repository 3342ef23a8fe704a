# A browser with ES5 and nothing newer.
channels:
  - conda-forge
dependencies:
  - phantomjs 2.1.1
