# range-v3 and Highway: an installed copy if there is one, otherwise fetched.
# The installed package includes this file too.
include(FetchContent)

find_package(Threads REQUIRED)

if(NOT TARGET range-v3::range-v3)
  find_package(range-v3 0.12.0 CONFIG QUIET GLOBAL)
endif()
if(NOT TARGET range-v3::range-v3)
  # Only its headers are wanted, so SOURCE_SUBDIR names a folder with no CMakeLists.txt.
  FetchContent_Declare(range-v3 GIT_REPOSITORY https://github.com/ericniebler/range-v3.git
                       GIT_TAG 0.12.0 GIT_SHALLOW ON SOURCE_SUBDIR include)
  FetchContent_MakeAvailable(range-v3)
  add_library(range-v3::range-v3 INTERFACE IMPORTED GLOBAL)
  target_include_directories(range-v3::range-v3 INTERFACE "${range-v3_SOURCE_DIR}/include")
endif()

if(NOT TARGET hwy::hwy AND JOUNCE_HIGHWAY_HEADERS)
  add_library(hwy::hwy INTERFACE IMPORTED GLOBAL)
  target_include_directories(hwy::hwy INTERFACE "${JOUNCE_HIGHWAY_HEADERS}")
  target_compile_definitions(hwy::hwy INTERFACE HWY_HEADER_ONLY)
endif()
if(NOT TARGET hwy::hwy)
  find_package(hwy 1.3 CONFIG QUIET GLOBAL)
endif()
if(NOT TARGET hwy::hwy)
  block()
    foreach(part CONTRIB EXAMPLES INSTALL TESTS)
      set(HWY_ENABLE_${part} OFF CACHE BOOL "")
    endforeach()
    set(CMAKE_COMPILE_WARNING_AS_ERROR OFF)
    set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
    FetchContent_Declare(highway GIT_REPOSITORY https://github.com/google/highway.git
                         GIT_TAG 1.4.0 GIT_SHALLOW ON SYSTEM EXCLUDE_FROM_ALL)
    FetchContent_MakeAvailable(highway)
  endblock()
  if(NOT TARGET hwy::hwy)
    add_library(hwy::hwy INTERFACE IMPORTED GLOBAL)
    target_link_libraries(hwy::hwy INTERFACE hwy)
  endif()
endif()
