# The installed package and its CPack archive.
include(CMakePackageConfigHelpers)

set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/jounce)
install(EXPORT jounce-targets NAMESPACE jounce:: DESTINATION ${config_dir}
        CXX_MODULES_DIRECTORY modules)

write_basic_package_version_file(${PROJECT_BINARY_DIR}/jounce-config-version.cmake
                                 COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/jounce-config.cmake
              ${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake
              ${CMAKE_CURRENT_LIST_DIR}/join.cmake
              ${PROJECT_BINARY_DIR}/jounce-config-version.cmake
        DESTINATION ${config_dir})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR} PATTERN generator EXCLUDE)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  include(CPack)
endif()
