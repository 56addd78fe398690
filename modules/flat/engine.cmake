# engine.js and engine.wasm, for the TypeScript package.
add_executable(jounce_engine $<TARGET_OBJECTS:jounce_flat_objects>)
target_link_libraries(jounce_engine PRIVATE jounce::jounce)
# Here -fno-lto only spares building the system's libraries again: our objects are still joined.
target_link_options(jounce_engine PRIVATE
  -Oz -fno-lto --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker,node -sFILESYSTEM=0
  -sDYNAMIC_EXECUTION=0 -sINCOMING_MODULE_JS_API=locateFile,onAbort,wasmBinary
  -sEXPORTED_FUNCTIONS=_malloc,_free --pre-js=${CMAKE_CURRENT_SOURCE_DIR}/loader.js
  -sEXPORTED_RUNTIME_METHODS=HEAPU8,HEAP32,HEAPF32,HEAPF64,UTF8ToString)
set_target_properties(jounce_engine PROPERTIES OUTPUT_NAME engine LINKER_LANGUAGE CXX)

# jounce_optimize(<level> <module> <patterns>)
function(jounce_optimize level module)
  set(folder ${PROJECT_SOURCE_DIR}/modules/${module})
  list(TRANSFORM ARGN PREPEND ${folder}/)
  file(GLOB_RECURSE files ${ARGN})
  set_property(SOURCE ${files} DIRECTORY ${folder} APPEND PROPERTY COMPILE_OPTIONS ${level})
  if(level STREQUAL "-O3")
    set_property(SOURCE ${files} DIRECTORY ${folder} PROPERTY SKIP_PRECOMPILE_HEADERS ON)
  endif()
endfunction()

# The kernels take most of a step's time, and the rest of the step keeps -Os. All else is as small
# as it can be.
jounce_optimize(-O3 physics kernels/*.cpp)
jounce_optimize(-Oz physics api/*.cpp saves/*.cpp bodies/labels.cpp joints/definitions.cpp
                queries/effects.cpp queries/prediction.cpp shapes/grids.cpp world/hash.cpp)
jounce_optimize(-Oz geometry decompose.cpp hull.cpp outline.cpp shapes.cpp triangulate.cpp)
# The flat interface cannot make fields, particles, fluids, soft bodies or breakable ones. With them
# left out of saves and drawing, none of their code is linked.
foreach(file save/stock.cpp draw/debug.cpp)
  cmake_path(GET file PARENT_PATH module)
  set_property(SOURCE ${PROJECT_SOURCE_DIR}/modules/${file} DIRECTORY ${PROJECT_SOURCE_DIR}/modules/${module}
               APPEND PROPERTY COMPILE_DEFINITIONS JOUNCE_WITHOUT_BEHAVIORS)
endforeach()
foreach(module arena behavior character check draw flat save script)
  jounce_optimize(-Oz ${module} *.cpp)
endforeach()
