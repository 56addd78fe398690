# The tools that build the manual, which ./run creates in .toolchain-docs/.
name: jounce-docs
channels:
  - conda-forge
  - nodefaults
dependencies:
  - mdbook=0.5
  - lychee=0.23
  - nodejs=24
