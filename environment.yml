# The toolchain that ./run creates in .toolchain/ when the system's own is too old.
name: jounce
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clangxx=22
  - clang-tools=22
  - compiler-rt=22
  - lld=22
  - llvm-tools=22
  - gxx=16
  - cmake=4.4
  - ninja=1.13
  - libboost-devel=1.91
  - range-v3=0.12
  - libhwy=1.4
  - sdl3=3.4
  - imgui=1.92
  - nlohmann_json=3.12
  - cli11=2.7
  - entt=3.16
  - pugixml=1.15
  - zlib=1.3
  - zstd=1.5
