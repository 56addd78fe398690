add_library(jounce_options STATIC options.cpp)
target_include_directories(jounce_options PUBLIC .)
target_compile_features(jounce_options PUBLIC cxx_std_20)
target_link_libraries(jounce_options PRIVATE CLI11::CLI11)
set_target_properties(jounce_options PROPERTIES CXX_SCAN_FOR_MODULES OFF)
# It runs once, and optimising CLI11 takes longer than any other file of the samples.
set_source_files_properties(options.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)
