# The installed package and its CPack archive.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/jounce)
get_property(modules GLOBAL PROPERTY JOUNCE_MODULES)
foreach(name IN LISTS modules)
  install(TARGETS jounce_${name} EXPORT jounce-targets
          FILE_SET CXX_MODULES DESTINATION ${CMAKE_INSTALL_DATADIR}/jounce/modules/${name})
endforeach()
install(EXPORT jounce-targets NAMESPACE jounce:: DESTINATION ${config_dir}
        CXX_MODULES_DIRECTORY modules)

write_basic_package_version_file(${PROJECT_BINARY_DIR}/jounce-config-version.cmake
                                 COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/jounce-config.cmake
              ${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake
              ${PROJECT_BINARY_DIR}/jounce-config-version.cmake
        DESTINATION ${config_dir})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  include(CPack)
endif()
