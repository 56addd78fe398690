# The toolchain of the `windows` preset. Clang compiles; the cross GCC is there for its C and C++
# libraries. Of the other libraries, only the headers are used.
name: jounce-windows
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clangxx=22
  - clang-tools=22
  - lld=22
  - llvm-tools=22
  - gxx_win-64=15.2
  - cmake=4.4
  - ninja=1.13
  - libboost-devel=1.91
  - range-v3=0.12
  - libhwy=1.4
