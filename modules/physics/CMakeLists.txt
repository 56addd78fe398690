jounce_module(physics
  INTERFACE
    archive.cppm behavior.cppm body.cppm contact.cppm events.cppm executor.cppm handle.cppm joint.cppm
    joint_defs.cppm physics.cppm query.cppm results.cppm settings.cppm shape.cppm snapshot.cppm tile_grid.cppm
    stateful.cppm world.cppm
  INTERNAL
    joints/joint_checks.cppm saves/saves.cppm solver/solver.cppm state/operations.cppm state/records.cppm
    state/scratch.cppm state/state.cppm state/table.cppm threads/workers.cppm
  SOURCES
    api/archive.cpp api/body.cpp api/body_motion.cpp api/joint.cpp api/shape.cpp api/tags.cpp
    api/tile_grid.cpp api/world.cpp
    broad/index.cpp broad/pairs.cpp broad/sweep.cpp contacts/manifolds.cpp contacts/patch.cpp
    contacts/reports.cpp contacts/seams.cpp contacts/sides.cpp contacts/store.cpp
    continuous/look_ahead.cpp continuous/sweeps.cpp islands/islands.cpp islands/levels.cpp islands/sleep.cpp
    joints/assembly.cpp joints/definitions.cpp joints/lanes.cpp kernels/kernels.cpp
    queries/effects.cpp queries/queries.cpp saves/bodies.cpp saves/caches.cpp saves/description.cpp
    solver/batches.cpp solver/impacts.cpp solver/motion.cpp solver/solve.cpp
    state/bodies.cpp state/cores.cpp state/grids.cpp state/hash.cpp state/mass.cpp
    state/settings.cpp state/shapes.cpp state/snapshot.cpp step/behaviors.cpp
    step/subscriptions.cpp step/step.cpp threads/thread_pool.cpp
    threads/workers.cpp
  IMPORTS jounce::fields jounce::geometry range-v3::range-v3
  USES jounce::check hwy::hwy Threads::Threads)

# Highway includes this file again by name, once for each instruction set.
set_source_files_properties(kernels/kernels.cpp PROPERTIES
  INCLUDE_DIRECTORIES ${CMAKE_CURRENT_SOURCE_DIR}/kernels CXX_SCAN_FOR_MODULES OFF)
# With these checks in, the kernels take several minutes to compile.
if("${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_DEBUG}" MATCHES "-fsanitize")
  set_source_files_properties(kernels/kernels.cpp PROPERTIES COMPILE_OPTIONS
    "-fno-sanitize=undefined,fuzzer-no-link")
endif()
jounce_fuzzed(saves/bodies.cpp saves/caches.cpp saves/description.cpp)
