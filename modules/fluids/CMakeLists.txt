jounce_module(fluids
  INTERFACE definitions.cppm fluid.cppm fluids.cppm
  INTERNAL state/cloud.cppm state/state.cppm step/lattice.cppm step/step.cppm step/surroundings.cppm
  SOURCES api/fluid.cpp api/queries.cpp api/sources.cpp kernels/kernels.cpp
          state/cloud.cpp state/state.cpp
          step/effort.cpp step/neighbours.cpp step/pass.cpp step/sleep.cpp step/step.cpp step/surroundings.cpp step/touches.cpp
          step/walls.cpp
  IMPORTS jounce::behavior jounce::script
  USES jounce::check jounce::sets hwy::hwy)
jounce_kernels(kernels/kernels.cpp)
jounce_fuzzed(state/state.cpp)
