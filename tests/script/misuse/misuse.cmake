# Runs the command that compiles misuse.cpp again, with its mistakes turned on.
set(source ${CMAKE_CURRENT_LIST_DIR}/misuse.cpp)
file(READ ${BUILD}/compile_commands.json commands)
string(REGEX MATCH "\"command\": \"[^\n]*/misuse.cpp\"" command "${commands}")
string(JSON command GET "{${command}}" command)
separate_arguments(command NATIVE_COMMAND "${command}")
execute_process(COMMAND ${command} -DMISUSE -fsyntax-only -w WORKING_DIRECTORY ${BUILD}
                OUTPUT_VARIABLE out ERROR_VARIABLE out)
string(REGEX MATCHALL "error: [^\n]*" errors "${out}")
list(LENGTH errors count)
if(NOT count EQUAL 3 OR NOT out MATCHES
   "pass every argument.*write start\\(owner, script, arguments...\\).*do not fit the script")
  message(SEND_ERROR "Each misuse of start must be one error that says what to write:\n${out}")
endif()

if(TIDY)
  execute_process(COMMAND ${TIDY} -p ${BUILD} --config-file=${SETTING} --extra-arg=-DHOLDS_HEAP
                          --extra-arg=-w ${source} OUTPUT_VARIABLE out ERROR_VARIABLE out)
  if(NOT out MATCHES "'numbers' persists" OR NOT out MATCHES "'text' persists" OR out MATCHES "'fine'")
    message(SEND_ERROR "The clang-tidy setting must flag the standard containers alone:\n${out}")
  endif()
endif()
