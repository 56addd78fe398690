jounce_module(check INTERFACE check.cppm SOURCES check.cpp IMPORTS jounce::math)
