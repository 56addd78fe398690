# The toolchain of the `web` preset. Of the libraries, only the headers are used.
name: jounce-web
channels:
  - conda-forge
  - nodefaults
dependencies:
  - emscripten=4.0.9
  - clang-tools=21
  - cmake=4.4
  - ninja=1.13
  - libboost-headers=1.91
  - range-v3=0.12
  - libhwy=1.4
  - nlohmann_json=3.12
  - cli11=2.7
