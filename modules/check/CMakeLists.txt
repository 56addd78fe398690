jounce_module(check
  INTERFACE check.cppm float_mode.cppm
  SOURCES check.cpp float_mode.cpp
  IMPORTS jounce::math)
