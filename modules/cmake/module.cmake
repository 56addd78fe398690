include(GNUInstallDirs)

# The flags of the modules, and of the precompiled headers under them.
function(jounce_compile_flags target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PUBLIC ${jounce_public_flags})
  target_link_options(${target} INTERFACE ${jounce_link_flags})
  # In WebAssembly, a unit without this could not import an interface that has it.
  if(NOT EMSCRIPTEN)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
  if(NOT PROJECT_IS_TOP_LEVEL)
    target_compile_options(${target} PRIVATE ${jounce_private_flags})
    # Our interfaces refer to our precompiled header, whose names must not reach a game. CMake
    # compiles them afresh for a target with other flags, so here is an idle one that no game has.
    if(jounce_precompiles)
      target_compile_options(${target} PRIVATE -frandom-seed=jounce)
    endif()
  endif()
endfunction()

# jounce_module(<name> [OPTIONAL] INTERFACE <files> [INTERNAL <files>] [SOURCES <files>]
#               [IMPORTS <targets>] [USES <targets>])
#
# Declares the library target jounce::<name> for one module. INTERFACE files are installed;
# INTERNAL ones are implementation partitions. IMPORTS reach consumers and USES do not. An
# OPTIONAL module is a component of the package; <name>-dependencies.cmake in its folder finds its
# libraries.
function(jounce_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "OPTIONAL" "" "INTERFACE;INTERNAL;SOURCES;IMPORTS;USES")
  set(target jounce_${name})
  add_library(${target} STATIC ${arg_SOURCES})
  add_library(jounce::${name} ALIAS ${target})
  target_sources(${target} PUBLIC FILE_SET CXX_MODULES FILES ${arg_INTERFACE})
  if(arg_INTERNAL)
    target_sources(${target} PRIVATE FILE_SET internal TYPE CXX_MODULES FILES ${arg_INTERNAL})
  endif()
  jounce_compile_flags(${target})
  target_link_libraries(${target} PUBLIC ${arg_IMPORTS} PRIVATE ${arg_USES})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  # Here, because CMake exports the installed paths of modules only from the target's own folder.
  if(JOUNCE_INSTALL)
    set(export jounce-targets)
    if(arg_OPTIONAL)
      set(export jounce-${name}-targets)
      set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/jounce)
      install(FILES ${name}-dependencies.cmake DESTINATION ${config_dir})
      install(EXPORT ${export} NAMESPACE jounce:: DESTINATION ${config_dir}
              CXX_MODULES_DIRECTORY modules)
    endif()
    install(TARGETS ${target} EXPORT ${export}
            FILE_SET CXX_MODULES DESTINATION ${CMAKE_INSTALL_DATADIR}/jounce/modules/${name})
  endif()
endfunction()

# Marks a file that Highway includes again by name, once for each instruction set.
function(jounce_kernels file)
  cmake_path(GET file PARENT_PATH folder)
  set_source_files_properties(${file} PROPERTIES
    INCLUDE_DIRECTORIES ${CMAKE_CURRENT_SOURCE_DIR}/${folder} CXX_SCAN_FOR_MODULES OFF)
  # Otherwise Clang spills its widest vectors across cache lines.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$" AND NOT MSVC)
    set_property(SOURCE ${file} APPEND PROPERTY COMPILE_OPTIONS -mstackrealign)
  endif()
  # With these checks in, kernels take several minutes to compile.
  if("${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_DEBUG}" MATCHES "-fsanitize")
    set_source_files_properties(${file} PROPERTIES COMPILE_OPTIONS
      "-fno-sanitize=undefined,fuzzer-no-link")
  endif()
endfunction()

# Lets the fuzzers see into these files. It is set on the files, since a target with flags of its
# own has every interface that it imports compiled again. Unlike -fsanitize=fuzzer-no-link, the
# flag changes nothing that the precompiled header depends on.
function(jounce_fuzzed)
  if(JOUNCE_FUZZ)
    set_property(SOURCE ${ARGN} APPEND PROPERTY COMPILE_OPTIONS
                 -fsanitize-coverage=inline-8bit-counters,indirect-calls,trace-cmp,pc-table)
  endif()
endfunction()
