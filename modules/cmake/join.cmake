# Gives a game the interface of each module as one unit. The installed package includes this file too.
#
# A game compiles every interface that it imports, with its own flags, and each unit parses the
# standard headers again. So one unit takes a fraction of the time of its partitions. It matches the
# libraries, which are built from the partitions, as a symbol names only its module.
cmake_policy(VERSION 3.28...4.4)

# jounce_join(<module> <output> <interface files>)
#
# Writes the files as one unit, each partition after those that it imports.
function(jounce_join module output)
  foreach(empty units includes imports bodies)
    set(${empty} "")
  endforeach()
  foreach(file IN LISTS ARGN)
    file(READ "${file}" text)
    # A line's leading newline lets the patterns below find the starts of lines.
    if(NOT "\n${text}" MATCHES "^(.*)\nexport module ${module}:?([a-z0-9_]*);(.*)$")
      message(FATAL_ERROR "${file} is not an interface of ${module}.")
    endif()
    set(unit "unit_${CMAKE_MATCH_2}")
    set(head "${CMAKE_MATCH_1}")
    set(body "${CMAKE_MATCH_3}")
    list(APPEND units ${unit})

    if(head MATCHES "\nmodule;(.*)$")
      string(APPEND includes "${CMAKE_MATCH_1}")
    endif()
    string(REGEX MATCHALL "\n(export )?import [a-z][a-z0-9_.]*" others "${body}")
    list(APPEND imports ${others})
    string(REGEX MATCHALL "\n(export )?import :[a-z0-9_]+" ${unit}_needs "${body}")
    list(TRANSFORM ${unit}_needs REPLACE ".*:" "unit_")

    # Messages and debuggers name the partition's own file and line.
    string(REGEX REPLACE "[^\n]" "" lines "${head}\n")
    string(LENGTH "${lines}" line)
    string(REGEX REPLACE "\n(export )?import [a-z0-9_.:]+;" "\n" body "${body}")
    set(${unit}_body "#line ${line} \"${file}\"\n${body}")
  endforeach()

  while(units)
    set(waiting ${units})
    foreach(unit IN LISTS waiting)
      set(ready TRUE)
      foreach(needed IN LISTS ${unit}_needs)
        if(needed IN_LIST units)
          set(ready FALSE)
        endif()
      endforeach()
      if(ready)
        string(APPEND bodies "${${unit}_body}")
        list(REMOVE_ITEM units ${unit})
      endif()
    endforeach()
    if(waiting STREQUAL units)
      message(FATAL_ERROR "The partitions of ${module} import each other: ${units}")
    endif()
  endwhile()

  list(REMOVE_DUPLICATES imports)
  list(TRANSFORM imports APPEND ";")
  string(REPLACE ";;" ";" imports "${imports}")
  file(WRITE "${output}.new" "// Generated from the interface files of ${module}.\n"
       "module;${includes}\nexport module ${module};${imports}\n${bodies}")
  file(COPY_FILE "${output}.new" "${output}" ONLY_IF_DIFFERENT)
  file(REMOVE "${output}.new")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
endfunction()

# Replaces the partitions of each of these imported targets by one unit, in the build folder.
function(jounce_join_imported)
  foreach(target IN LISTS ARGN)
    get_target_property(files ${target} CXX_MODULE_SET)
    list(LENGTH files count)
    if(NOT target MATCHES "^jounce::" OR count EQUAL 1)
      continue()
    endif()
    string(REPLACE "::" "." module ${target})
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/jounce-interfaces")
    set(joined "${folder}/${module}.cppm")
    jounce_join(${module} "${joined}" ${files})
    set_target_properties(${target} PROPERTIES CXX_MODULE_DIRS "${folder}" CXX_MODULE_SET "${joined}")
    get_target_property(configurations ${target} IMPORTED_CONFIGURATIONS)
    foreach(configuration IN LISTS configurations)
      set_property(TARGET ${target} PROPERTY IMPORTED_CXX_MODULES_${configuration} "${module}=${joined}")
    endforeach()
  endforeach()
endfunction()
