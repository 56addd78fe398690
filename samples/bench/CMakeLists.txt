find_package(nlohmann_json 3.11 CONFIG REQUIRED)
find_package(box2d 3.2 CONFIG QUIET)
find_path(SQUID_TASKS_INCLUDE_DIR TaskManager.h)

add_executable(bench accuracy.cpp behaviors.cpp characters.cpp chart.cpp engines.cpp generated.cpp
                     growth.cpp growth_rows.cpp growth_scripts.cpp main.cpp operations.cpp
                     report.cpp rollback.cpp scripts.cpp speed.cpp threads.cpp destruction.cpp
                     soft_bodies.cpp)
target_sources(bench PRIVATE FILE_SET CXX_MODULES FILES bench.cppm growth.cppm)
target_link_libraries(bench PRIVATE jounce_scenes jounce_options nlohmann_json::nlohmann_json)

set_property(SOURCE engines.cpp APPEND PROPERTY COMPILE_DEFINITIONS
             "COMPILER=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\"")

if(JOUNCE_TILED)
  target_sources(bench PRIVATE maps.cpp)
  target_link_libraries(bench PRIVATE jounce::tiled)
  set_property(SOURCE main.cpp APPEND PROPERTY COMPILE_DEFINITIONS WITH_TILED)
endif()
if(box2d_FOUND)
  target_sources(bench PRIVATE box2d_engine.cpp)
  target_link_libraries(bench PRIVATE box2d::box2d)
  # A peer that another compiler built, or that lacks AVX2, would flatter us. Its file tells which.
  get_target_property(peer box2d::box2d LOCATION)
  file(STRINGS ${peer} compiler REGEX "clang version [0-9]|GCC: \\(" LIMIT_COUNT 1)
  string(REGEX REPLACE ".*clang version ([0-9.]+).*" "Clang \\1" compiler "${compiler}")
  string(REGEX REPLACE ".*GCC: .* ([0-9]+\\.[0-9.]+).*" "GNU \\1" compiler "${compiler}")
  execute_process(COMMAND ${CMAKE_OBJDUMP} -d ${peer} OUTPUT_VARIABLE code ERROR_QUIET)
  string(FIND "${code}" "%ymm" wide)
  set(vectors with)
  if(wide EQUAL -1)
    set(vectors without)
  endif()
  set_property(SOURCE engines.cpp APPEND PROPERTY COMPILE_DEFINITIONS WITH_BOX2D
               "PEER_BUILD=\"Box2D ${box2d_VERSION} was built by ${compiler}, ${vectors} AVX2.\"")
endif()
if(SQUID_TASKS_INCLUDE_DIR)
  add_library(bench_squid STATIC squid_tasks.cpp)
  target_include_directories(bench_squid SYSTEM PRIVATE ${SQUID_TASKS_INCLUDE_DIR})
  target_compile_features(bench_squid PRIVATE cxx_std_20)
  set_target_properties(bench_squid PROPERTIES CXX_SCAN_FOR_MODULES OFF)
  target_link_libraries(bench PRIVATE bench_squid)
  set_property(SOURCE scripts.cpp APPEND PROPERTY COMPILE_DEFINITIONS WITH_SQUID_TASKS)
endif()
