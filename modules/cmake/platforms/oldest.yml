# The toolchain of the `oldest` preset: the oldest tools and libraries that Jounce accepts.
name: jounce-oldest
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clangxx=19
  - clang-tools=19
  - libstdcxx-devel_linux-64=13
  - libgcc-devel_linux-64=13
  - cmake=3.28
  - ninja=1.11
  - libboost-devel=1.83
  - range-v3=0.12
  - libhwy=1.3
