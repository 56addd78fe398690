# The toolchain file of the `windows` preset: Clang, over the libraries of the MinGW GCC on PATH.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(triple x86_64-w64-mingw32)
set(CMAKE_C_COMPILER clang)
set(CMAKE_CXX_COMPILER clang++)
set(CMAKE_C_COMPILER_TARGET ${triple})
set(CMAKE_CXX_COMPILER_TARGET ${triple})
set(CMAKE_RC_COMPILER llvm-windres)

# Clang does not know how conda-forge lays these out, so GCC is asked.
function(ask_gcc variable question)
  execute_process(COMMAND ${triple}-g++ ${question} OUTPUT_VARIABLE answer
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  file(REAL_PATH "${answer}" answer)
  set(${variable} "${answer}" PARENT_SCOPE)
endfunction()
ask_gcc(sysroot -print-sysroot)
ask_gcc(libgcc -print-libgcc-file-name)
cmake_path(GET libgcc PARENT_PATH gcc)

set(CMAKE_C_FLAGS_INIT "-nostdlibinc -idirafter \"${sysroot}/usr/include\"")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT} -isystem \"${gcc}/include/c++\"")
string(APPEND CMAKE_CXX_FLAGS_INIT " -isystem \"${gcc}/include/c++/${triple}\"")
# Linked statically, a program needs no DLL that Windows lacks.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-fuse-ld=lld -static -pthread")
foreach(folder "${sysroot}/usr/lib" "${gcc}")
  string(APPEND CMAKE_EXE_LINKER_FLAGS_INIT " -B \"${folder}\" -L \"${folder}\"")
endforeach()
set(CMAKE_SHARED_LINKER_FLAGS_INIT "${CMAKE_EXE_LINKER_FLAGS_INIT}")

set(CMAKE_CROSSCOMPILING_EMULATOR wine)
include("${CMAKE_CURRENT_LIST_DIR}/headers.cmake")
