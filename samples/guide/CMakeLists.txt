# The programs that the docs quote.
foreach(name hello first_script bodies scripts character extending saving)
  add_executable(guide_${name} ${name}.cpp)
  target_link_libraries(guide_${name} PRIVATE jounce::jounce)
endforeach()
