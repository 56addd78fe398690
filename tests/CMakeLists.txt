add_executable(test_determinism rollback/determinism.cpp)
target_link_libraries(test_determinism PRIVATE jounce_scenes)
add_test(NAME determinism COMMAND test_determinism)

# The programs that fix the core of the API. They use it as a game would.
foreach(name character physics rollback scripts)
  add_executable(api_${name} api/${name}.cpp)
  target_link_libraries(api_${name} PRIVATE jounce::jounce)
  add_test(NAME api_${name} COMMAND api_${name})
endforeach()

add_subdirectory(platform)
if(TARGET jounce_flat)
  add_subdirectory(flat)
endif()

# The tests above need no framework, so they run on every platform.
if(JOUNCE_PORTABLE_TESTS_ONLY)
  return()
endif()

find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS unit_test_framework)

if("${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_DEBUG}" MATCHES "-fsanitize")
  set(sanitized ON)
endif()

add_library(test_support STATIC support/main.cpp)
target_sources(test_support PUBLIC FILE_SET CXX_MODULES FILES support/chaos.cppm support/rig.cppm)
target_include_directories(test_support PUBLIC support)
target_link_libraries(test_support PUBLIC jounce_scenes Boost::unit_test_framework)

if(jounce_precompiles AND NOT CMAKE_CONFIGURATION_TYPES)
  jounce_precompile_further(test_headers <boost/test/unit_test.hpp>)
  target_link_libraries(test_headers PRIVATE Boost::unit_test_framework)
endif()

function(jounce_test name)
  add_executable(test_${name} ${ARGN})
  target_link_libraries(test_${name} PRIVATE test_support)
  if(TARGET test_headers)
    target_precompile_headers(test_${name} REUSE_FROM test_headers)
  endif()
  add_test(NAME ${name} COMMAND test_${name})
endfunction()

# A libFuzzer program. Its test is a short run, under a memory cap, from the seeds in a folder.
function(jounce_fuzzer name seeds)
  add_executable(fuzz_${name} ${ARGN})
  target_link_libraries(fuzz_${name} PRIVATE jounce::jounce)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/corpus_${name})
  add_test(NAME fuzz_${name} COMMAND fuzz_${name} -seed=1 -runs=20000 -rss_limit_mb=1024
                                     -timeout=20 corpus_${name} ${seeds})
endfunction()

jounce_test(math math/math.cpp)
jounce_test(geometry geometry/outlines.cpp geometry/shapes.cpp geometry/tree.cpp)
jounce_test(physics physics/behaviors.cpp physics/bodies.cpp physics/contacts.cpp
            physics/continuous.cpp physics/control.cpp physics/events.cpp physics/joints.cpp physics/queries.cpp
            physics/sleep.cpp physics/terrain.cpp
            physics/grids.cpp physics/handing_over.cpp physics/labels.cpp physics/subscriptions.cpp)
jounce_test(solver physics/ballast.cpp physics/direct_solver.cpp physics/effort.cpp
            physics/gears.cpp physics/hubs.cpp physics/joint_energy.cpp physics/joint_placement.cpp
            physics/springs.cpp physics/stillness.cpp)
jounce_test(motion motion/balance.cpp motion/far_away.cpp motion/foresight.cpp motion/impacts.cpp
            motion/restraints.cpp motion/scaling.cpp motion/seams.cpp motion/sizes.cpp)
jounce_test(threads physics/threads.cpp)
jounce_test(script script/hashing.cpp script/lifetime.cpp script/occurrences.cpp
            script/save_types.cpp script/state_fields.cpp
            script/wait_types.cpp script/waits.cpp)
jounce_test(character character/among_bodies.cpp character/as_a_body.cpp character/controller.cpp
            character/fast_terrain.cpp character/movement.cpp character/moves.cpp
            character/random_worlds.cpp character/system.cpp character/vehicle.cpp)
jounce_test(behavior behavior/bounds.cpp behavior/fields.cpp behavior/grab.cpp
            behavior/particles.cpp behavior/targets.cpp)
jounce_test(destruction destruction/breaking.cpp destruction/carving.cpp destruction/splitting.cpp)
jounce_test(softbody softbody/handling.cpp softbody/mechanics.cpp)
jounce_test(fluids fluids/handling.cpp fluids/physics.cpp fluids/together.cpp)
jounce_test(factory factory/registry.cpp)
jounce_test(rollback rollback/random_calls.cpp script/holding.cpp script/rollback.cpp)
jounce_test(derived rollback/derived.cpp)
jounce_test(heap_guard script/heap_guard.cpp)
target_link_libraries(test_heap_guard PRIVATE jounce::heap_guard)
add_executable(misuse script/misuse/misuse.cpp)
target_link_libraries(misuse PRIVATE jounce::script)
if(CMAKE_EXPORT_COMPILE_COMMANDS AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  find_program(CLANG_TIDY clang-tidy)
  add_test(NAME misuse COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} -DTIDY=${CLANG_TIDY}
           -DSETTING=${PROJECT_SOURCE_DIR}/modules/heap_guard/scripts.clang-tidy
           -P ${CMAKE_CURRENT_SOURCE_DIR}/script/misuse/misuse.cmake)
endif()
jounce_test(save save/behaviors.cpp save/every_step.cpp save/fixtures.cpp save/resuming.cpp
            save/saves.cpp)
target_compile_definitions(test_save PRIVATE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/save/fixtures")
if(JOUNCE_FUZZ)
  jounce_fuzzer(save ${CMAKE_CURRENT_SOURCE_DIR}/save/fixtures save/fuzz.cpp)
  target_link_libraries(fuzz_save PRIVATE Boost::headers)
endif()
jounce_test(draw draw/svg.cpp)
jounce_test(scenes samples/scenes.cpp)
# These take minutes under a sanitizer, and reach no code that the solver's tests do not.
if(NOT sanitized)
  jounce_test(structures samples/structures.cpp)
endif()
if(JOUNCE_NET)
  add_subdirectory(net)
endif()
if(JOUNCE_TILED)
  add_subdirectory(tiled)
endif()
if(JOUNCE_TILED AND JOUNCE_SAMPLES)
  add_subdirectory(samples/play)
endif()
if(TARGET jounce_slingshot)
  jounce_test(slingshot samples/slingshot.cpp)
  target_link_libraries(test_slingshot PRIVATE jounce::heap_guard jounce_slingshot)
endif()
if(JOUNCE_SDL)
  add_subdirectory(sdl)
endif()

# This one replaces operator new, which sanitizers need for themselves.
if(NOT sanitized)
  jounce_test(allocation physics/allocation.cpp physics/memory.cpp support/allocations.cpp)
endif()

# These are linked in other builds. Compiling them here lets clang-tidy see them.
if(JOUNCE_SAMPLES AND JOUNCE_TILED AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_library(linked_elsewhere OBJECT consumer/game.cpp consumer/levels.cpp save/fuzz.cpp
                                      tiled/fuzz.cpp)
  target_link_libraries(linked_elsewhere PRIVATE jounce::jounce jounce::tiled Boost::headers)
endif()

add_test(NAME docs COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}
                           -P ${CMAKE_CURRENT_SOURCE_DIR}/samples/docs.cmake)
if(JOUNCE_SAMPLES)
  foreach(name hello first_script bodies scripts character extending saving resuming destruction
               soft_bodies fluids)
    add_test(NAME guide_${name} COMMAND guide_${name})
  endforeach()
  if(JOUNCE_NET)
    add_test(NAME netplay COMMAND netplay)
    add_test(NAME guide_online COMMAND guide_online 127.0.0.1:0)
  endif()
  add_test(NAME bench COMMAND bench tumbler --steps 5 --json bench.json)
endif()
if(JOUNCE_SAMPLES AND JOUNCE_SDL AND JOUNCE_TILED)
  add_test(NAME windowed COMMAND ${CMAKE_COMMAND} -DPLAY=$<TARGET_FILE:play>
                                 -DSLINGSHOT=$<TARGET_FILE:slingshot>
                                 -DTESTBED=$<TARGET_FILE:testbed> -DNET=${JOUNCE_NET}
                                 -P ${CMAKE_CURRENT_SOURCE_DIR}/samples/windowed.cmake)
endif()
