include(GNUInstallDirs)

# jounce_module(<name> INTERFACE <files> [INTERNAL <files>] [SOURCES <files>]
#               [IMPORTS <targets>] [USES <targets>])
#
# Declares the library target jounce::<name> for one module. INTERFACE files are installed;
# INTERNAL ones are implementation partitions. IMPORTS reach consumers and USES do not.
function(jounce_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "INTERFACE;INTERNAL;SOURCES;IMPORTS;USES")
  set(target jounce_${name})
  add_library(${target} STATIC ${arg_SOURCES})
  add_library(jounce::${name} ALIAS ${target})
  target_sources(${target} PUBLIC FILE_SET CXX_MODULES FILES ${arg_INTERFACE})
  if(arg_INTERNAL)
    target_sources(${target} PRIVATE FILE_SET internal TYPE CXX_MODULES FILES ${arg_INTERNAL})
  endif()
  target_compile_features(${target} PUBLIC cxx_std_20)
  # Fused multiply-adds would make results depend on the compiler and the processor. The flag is
  # public because inline functions are compiled in the consumer.
  target_compile_options(${target} PUBLIC -ffp-contract=off PRIVATE -fno-math-errno)
  target_link_libraries(${target} PUBLIC ${arg_IMPORTS} PRIVATE ${arg_USES})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  # Here, because CMake exports the installed paths of modules only from the target's own folder.
  if(JOUNCE_INSTALL)
    install(TARGETS ${target} EXPORT jounce-targets
            FILE_SET CXX_MODULES DESTINATION ${CMAKE_INSTALL_DATADIR}/jounce/modules/${name})
  endif()
endfunction()
