jounce_module(script
  INTERFACE script.cppm combinators.cppm core.cppm coroutine.cppm rollback.cppm saving.cppm input.cppm
            occurrence.cppm owner.cppm start.cppm state.cppm time.cppm tween.cppm world_events.cppm
  INTERNAL arena.cppm scheduler.cppm scripting.cppm
  SOURCES arena.cpp calls.cpp checking.cpp effects.cpp saving.cpp input.cpp lives.cpp path.cpp reports.cpp running.cpp scripting.cpp
          state.cpp world_events.cpp
  IMPORTS jounce::physics
  USES jounce::check)
jounce_fuzzed(saving.cpp)
