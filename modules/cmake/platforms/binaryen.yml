# The optimiser of the `web` preset. conda-forge ties Emscripten to one that is too old for it, so
# this one has an environment of its own.
name: jounce-binaryen
channels:
  - conda-forge
  - nodefaults
dependencies:
  - binaryen=121
