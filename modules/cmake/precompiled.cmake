# One precompiled header of the standard library, under every unit that Clang compiles here.
#
# Without it, each unit parses the standard headers and then merges them with the copy in every
# interface that it imports, which is most of the time of a build. With it, all interfaces refer to
# one copy. GCC cannot put a precompiled header under a module, and Clang 19 crashes on one. Before
# 4.4, CMake would hand a game the interfaces that refer to ours.
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 21
   AND CMAKE_VERSION VERSION_GREATER_EQUAL 4.4 AND NOT MSVC AND NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
  set(jounce_precompiles ON)
else()
  set(jounce_precompiles OFF)
endif()

# Declares a target that only holds a precompiled header, made with the flags of the modules.
function(jounce_precompile target)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp)
  file(CONFIGURE OUTPUT ${source} CONTENT "")
  add_library(${target} OBJECT ${source})
  jounce_compile_flags(${target})
  set_target_properties(${target} PROPERTIES CXX_SCAN_FOR_MODULES OFF)
  target_precompile_headers(${target} PRIVATE ${ARGN})
endfunction()

# The same, for headers that go on top of the standard ones. CMake has no word for such a chain, so
# this names the files that it writes for a generator with one configuration.
function(jounce_precompile_further target)
  jounce_precompile(${target} ${ARGN})
  set(first ${PROJECT_BINARY_DIR}/CMakeFiles/jounce_std.dir/cmake_pch.hxx.pch)
  target_compile_options(${target} PRIVATE "SHELL:-include-pch \"${first}\"")
  set_property(SOURCE ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/cmake_pch.hxx.cxx
               PROPERTY OBJECT_DEPENDS ${first})
endfunction()

# Puts the standard headers under each target in these folders, and below, that has no others.
function(jounce_use_precompiled)
  foreach(folder IN LISTS ARGN)
    get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
      get_target_property(type ${target} TYPE)
      get_target_property(own ${target} PRECOMPILE_HEADERS)
      get_target_property(reused ${target} PRECOMPILE_HEADERS_REUSE_FROM)
      if(type MATCHES "EXECUTABLE|STATIC|OBJECT" AND NOT own AND NOT reused)
        target_precompile_headers(${target} REUSE_FROM jounce_std)
      endif()
    endforeach()
    get_directory_property(below DIRECTORY ${folder} SUBDIRECTORIES)
    jounce_use_precompiled(${below})
  endforeach()
endfunction()

if(jounce_precompiles)
  set(jounce_standard_headers
      algorithm any array atomic bit charconv chrono cmath concepts condition_variable coroutine
      cstddef cstdint cstdio cstdlib cstring deque exception filesystem format fstream functional
      initializer_list iterator limits map memory mutex new numbers numeric optional ranges set
      source_location span sstream stdexcept string string_view system_error thread tuple
      type_traits typeinfo unordered_map unordered_set utility variant vector)
  list(TRANSFORM jounce_standard_headers REPLACE ".+" "<\\0>")
  jounce_precompile(jounce_std ${jounce_standard_headers})
endif()
