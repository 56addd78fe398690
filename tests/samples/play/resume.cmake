# Every step of the level with the most moves, and every few of the others.
set(levels quarry meadow lagoon summit)
set(strides 1 7 7 7)
foreach(level stride IN ZIP_LISTS levels strides)
  math(EXPR stride "${stride} * ${THINNING}")
  execute_process(COMMAND ${RESUME} write ${level} ${stride} COMMAND ${RESUME} read ${level} ${stride}
                  COMMAND_ERROR_IS_FATAL ANY)
endforeach()
