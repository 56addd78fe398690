# jounce_illustration(<target> <docs folder>)
#
# For a program that writes SVG files to the folder that its first argument names. The target
# <target>_pictures, and so the target `pictures`, writes them to the docs folder. The test <target>
# runs the program, and fails if the docs hold other pictures than it draws.
#
# That test runs this file as a script, with PROGRAM, DRAWN and DOCS set.
if(CMAKE_SCRIPT_MODE_FILE)
  file(REMOVE_RECURSE ${DRAWN})
  file(MAKE_DIRECTORY ${DRAWN})
  execute_process(COMMAND ${PROGRAM} ${DRAWN} COMMAND_ERROR_IS_FATAL ANY)
  file(GLOB pictures RELATIVE ${DRAWN} ${DRAWN}/*.svg)
  if(NOT pictures)
    message(FATAL_ERROR "${PROGRAM} drew no picture.")
  endif()
  foreach(picture IN LISTS pictures)
    execute_process(RESULT_VARIABLE differs COMMAND
                    ${CMAKE_COMMAND} -E compare_files --ignore-eol ${DRAWN}/${picture} ${DOCS}/${picture})
    if(differs)
      message(SEND_ERROR "${DOCS}/${picture} is not what the program draws, which is in ${DRAWN}. "
                         "If the change is meant, build the target `pictures`.")
    endif()
  endforeach()
  return()
endif()

include_guard(GLOBAL)
add_custom_target(pictures)

function(jounce_illustration target folder)
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  add_custom_target(${target}_pictures COMMAND ${target} ${folder} VERBATIM)
  add_dependencies(pictures ${target}_pictures)
  if(jounce_tests)
    add_test(NAME ${target} COMMAND ${CMAKE_COMMAND}
             "-DPROGRAM=${CMAKE_CROSSCOMPILING_EMULATOR};$<TARGET_FILE:${target}>"
             -DDRAWN=${CMAKE_CURRENT_BINARY_DIR}/${target}_drawn -DDOCS=${folder}
             -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE})
  endif()
endfunction()
