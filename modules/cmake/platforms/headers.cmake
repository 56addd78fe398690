# `./run with` names an environment in JOUNCE_LIBRARIES. Its packages are built for Linux, so a build
# for another system takes only their headers.
if(DEFINED ENV{JOUNCE_LIBRARIES})
  set(JOUNCE_HIGHWAY_HEADERS "$ENV{JOUNCE_LIBRARIES}/include" CACHE PATH
      "The folder that holds hwy/highway.h, to do without Highway's library")
endif()
if(JOUNCE_HIGHWAY_HEADERS)
  cmake_path(GET JOUNCE_HIGHWAY_HEADERS PARENT_PATH libraries)
  list(APPEND CMAKE_FIND_ROOT_PATH "${libraries}")
  list(APPEND CMAKE_PREFIX_PATH "${libraries}")
endif()
