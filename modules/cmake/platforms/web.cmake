# The toolchain file of the `web` preset: Emscripten's own, for the em++ that is on PATH.
find_program(JOUNCE_EM_CONFIG em-config REQUIRED NO_CMAKE_FIND_ROOT_PATH)
file(REAL_PATH "${JOUNCE_EM_CONFIG}" em_config)
cmake_path(GET em_config PARENT_PATH emscripten)
include("${emscripten}/cmake/Modules/Platform/Emscripten.cmake")

# Without this, the scanner of modules does not find Clang's own headers.
execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-resource-dir OUTPUT_VARIABLE resources
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set(CMAKE_CXX_FLAGS_INIT "-resource-dir=\"${resources}\"")
# binaryen.yml has a version that works, but is not the one that Emscripten expects.
set(CMAKE_EXE_LINKER_FLAGS_INIT -Wno-version-check)

include("${CMAKE_CURRENT_LIST_DIR}/headers.cmake")
