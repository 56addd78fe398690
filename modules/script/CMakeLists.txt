jounce_module(script
  INTERFACE script.cppm
            coroutines/closure.cppm coroutines/coroutine.cppm coroutines/owner.cppm
            coroutines/start.cppm input/input.cppm motion/tween.cppm
            resuming/journal.cppm resuming/resumable.cppm rollback/rollback.cppm saving/saving.cppm
            scheduler/core.cppm state/containers.cppm state/state.cppm
            waits/combinators.cppm waits/occurrence.cppm waits/time.cppm waits/world_events.cppm
  INTERNAL events/backlog.cppm events/listeners.cppm
           resuming/progress.cppm resuming/rehearsal.cppm resuming/tape.cppm
           rollback/effect_log.cppm rollback/heap_watch.cppm
           saving/records.cppm saving/saved_scripts.cppm
           scheduler/scheduler.cppm scheduler/scripting.cppm
  SOURCES events/backlog.cpp events/delivery.cpp events/listeners.cpp
          input/input.cpp motion/path.cpp
          resuming/journal.cpp resuming/progress.cpp resuming/rehearsal.cpp resuming/tape.cpp
          rollback/checking.cpp rollback/digests.cpp rollback/effect_log.cpp rollback/effects.cpp
          rollback/heap_trial.cpp rollback/heap_watch.cpp
          saving/saved_scripts.cpp saving/saving.cpp
          scheduler/calls.cpp scheduler/hash.cpp scheduler/lifetime.cpp scheduler/reports.cpp
          scheduler/running.cpp scheduler/scripting.cpp
          state/state.cpp waits/world_events.cpp
  IMPORTS jounce::physics
  USES jounce::check)
jounce_fuzzed(resuming/journal.cpp resuming/progress.cpp resuming/tape.cpp saving/saved_scripts.cpp
              saving/saving.cpp)
