jounce_module(physics
  INTERFACE
    archive.cppm behavior.cppm body.cppm contact.cppm control.cppm events.cppm executor.cppm
    handle.cppm joint.cppm joint_defs.cppm physics.cppm query.cppm results.cppm settings.cppm
    shape.cppm snapshot.cppm stateful.cppm tile_grid.cppm world.cppm
  INTERNAL
    api/argument_ranges.cppm
    bodies/bodies.cppm bodies/body_state.cppm bodies/labels.cppm bodies/mass.cppm
    broad/box_list.cppm broad/broad_phase.cppm broad/proxy.cppm broad/sweep_and_prune.cppm
    broad/swept_shapes.cppm broad/trees.cppm
    contacts/contact_filter.cppm contacts/contact_record.cppm contacts/contacts.cppm
    contacts/narrow_phase.cppm contacts/reports.cppm contacts/seams.cppm contacts/sides.cppm
    contacts/turning.cppm
    continuous/crossings.cppm continuous/forecast.cppm continuous/impact_finder.cppm
    continuous/impact_queue.cppm continuous/paths.cppm continuous/strays.cppm
    events/behaviors.cppm events/event_queue.cppm events/guard.cppm events/listeners.cppm
    islands/budget.cppm islands/constraints.cppm islands/couplings.cppm islands/effort.cppm
    islands/islands.cppm islands/rest.cppm islands/sleep.cppm
    joints/joint_checks.cppm joints/joint_record.cppm joints/joints.cppm joints/projection.cppm
    queries/query_rules.cppm
    saves/saves.cppm
    shapes/cores.cppm shapes/grids.cppm shapes/shapes.cppm
    solver/ballast.cppm solver/batches.cppm solver/carried_gears.cppm solver/finalizer.cppm
    solver/body_batches.cppm solver/impacts.cppm solver/impulses.cppm solver/integration.cppm
    solver/hubs.cppm solver/layout.cppm solver/solver.cppm solver/solver_access.cppm
    solver/springs.cppm solver/strain.cppm solver/substeps.cppm
    solver/direct/cholesky.cppm solver/direct/direct_solver.cppm solver/direct/rows.cppm
    storage/adjacency.cppm storage/buffers.cppm storage/field_list.cppm storage/slots.cppm
    storage/prefetch.cppm storage/table.cppm storage/transfer.cppm
    threads/workers.cppm
    world/edits.cppm world/tuning.cppm world/world_impl.cppm
  SOURCES
    api/archive.cpp api/body.cpp api/body_motion.cpp api/callbacks.cpp api/control.cpp api/joint.cpp
    api/scaling.cpp api/shape.cpp api/subscriptions.cpp api/tags.cpp api/tile_grid.cpp api/world.cpp
    bodies/bodies.cpp bodies/labels.cpp bodies/mass.cpp
    broad/broad_phase.cpp broad/following.cpp broad/sweep_and_prune.cpp broad/trees.cpp
    contacts/contact_filter.cpp contacts/contacts.cpp contacts/narrow_phase.cpp contacts/points.cpp
    contacts/reports.cpp contacts/seams.cpp contacts/sides.cpp contacts/turning.cpp
    continuous/crossings.cpp continuous/forecast.cpp continuous/impact_finder.cpp
    continuous/impact_queue.cpp continuous/jams.cpp continuous/paths.cpp continuous/strays.cpp
    events/behaviors.cpp events/event_queue.cpp events/guard.cpp events/listeners.cpp
    islands/budget.cpp islands/constraints.cpp islands/effort.cpp islands/islands.cpp
    islands/rest.cpp islands/sleep.cpp
    joints/assembly.cpp joints/definitions.cpp joints/projection.cpp
    kernels/kernels.cpp
    queries/casts.cpp queries/effects.cpp queries/prediction.cpp queries/queries.cpp
    saves/bodies.cpp saves/caches.cpp saves/description.cpp
    shapes/cores.cpp shapes/grids.cpp shapes/shapes.cpp
    solver/ballast.cpp solver/batches.cpp solver/carried_gears.cpp solver/finalizer.cpp
    solver/group.cpp solver/impacts.cpp solver/impulses.cpp solver/joint_lanes.cpp
    solver/hubs.cpp solver/layout.cpp solver/solver.cpp solver/strain.cpp
    solver/substep_data.cpp solver/substeps.cpp
    solver/direct/cholesky.cpp solver/direct/direct_solver.cpp solver/direct/rows.cpp
    storage/buffers.cpp
    threads/thread_pool.cpp threads/workers.cpp
    world/body_edits.cpp world/hash.cpp world/settings.cpp world/shape_edits.cpp world/snapshot.cpp
    world/step.cpp
  IMPORTS jounce::fields jounce::geometry range-v3::range-v3
  USES jounce::check hwy::hwy Threads::Threads)

jounce_kernels(kernels/kernels.cpp)
jounce_fuzzed(saves/bodies.cpp saves/caches.cpp saves/description.cpp)
